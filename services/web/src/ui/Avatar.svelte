<!-- A player's drawn avatar. It fills a Frame. -->
<script lang="ts">
  import { AVATARS, avatarOf } from './avatars';

  const { name, avatar }: { name: string; avatar?: string | null } = $props();
</script>

<i
  aria-hidden="true"
  style:--at={AVATARS.indexOf(avatarOf(name, avatar))}
  style:--all={AVATARS.length}
></i>

<style>
  i {
    width: 100%;
    height: 100%;
    border-radius: 50%;
    background: url('./avatars.svg') calc(var(--at) * 100% / (var(--all) - 1)) /
      calc(var(--all) * 100%) 100%;
  }
</style>
