<!-- A player's initial in their frame, as wide as `--portrait`. -->
<script lang="ts">
  import Frame from './Frame.svelte';

  interface Props {
    name: string | null;
    frame?: string | null;
    avatar?: string | null;
  }

  const { name, frame }: Props = $props();
  const COLOURS = ['#27568c', '#14606b', '#6a2558', '#8f1d1a', '#6b3a1e', '#4b5a1c'];
  const colour = $derived(
    COLOURS[
      [...(name ?? '')].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % COLOURS.length
    ],
  );
</script>

<span aria-hidden="true" style:--portrait-colour={colour}>
  <Frame id={frame}>{name?.[0]?.toLocaleUpperCase('tr') ?? '?'}</Frame>
</span>

<style>
  span {
    display: inline-grid;
    flex: none;
  }
</style>
