<!-- A player's avatar in their frame, as wide as `--portrait`. -->
<script lang="ts">
  import Avatar from './Avatar.svelte';
  import Frame from './Frame.svelte';

  interface Props {
    name: string | null;
    frame?: string | null;
    /** Null if they have chosen none. Where it is not known, their initial stands in. */
    avatar?: string | null;
  }

  const { name, frame, avatar }: Props = $props();
  const COLOURS = ['#27568c', '#14606b', '#6a2558', '#8f1d1a', '#6b3a1e', '#4b5a1c'];
  const colour = $derived(
    COLOURS[
      [...(name ?? '')].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % COLOURS.length
    ],
  );
</script>

<span aria-hidden="true" style:--portrait-colour={colour}>
  <Frame id={frame}>
    {#if name && avatar !== undefined}<Avatar {name} {avatar} />
    {:else}{name?.[0]?.toLocaleUpperCase('tr') ?? '?'}{/if}
  </Frame>
</span>

<style>
  span {
    display: inline-grid;
    flex: none;
  }
</style>
