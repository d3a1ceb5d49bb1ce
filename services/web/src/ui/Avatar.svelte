<!-- A player's drawn avatar. It fills a Frame. -->
<script lang="ts">
  import { AVATARS, avatarOf } from './avatars';

  const { name, avatar }: { name: string; avatar?: string | null } = $props();
</script>

<i aria-hidden="true" style:--at={AVATARS.indexOf(avatarOf(name, avatar))}></i>

<style>
  i {
    width: 100%;
    height: 100%;
    border-radius: 50%;
    background: url('./avatars.svg') calc(var(--at) * 100% / 15) / 1600% 100%;
  }
</style>
