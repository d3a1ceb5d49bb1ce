<!-- A button that does its work once at a time, and says a refusal in a notice. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { notices } from '../app/notices.svelte';

  interface Props {
    run: () => Promise<unknown>;
    kind?: 'primary' | 'primary square' | 'quiet' | 'quiet square' | 'square';
    /** For a screen reader, where the button's own words would not tell it from its neighbours. */
    label?: string;
    children: Snippet;
  }

  const { run, kind, label, children }: Props = $props();
  let busy = $state(false);

  async function onclick() {
    if (busy) return;
    busy = true;
    await run().catch(notices.refuse);
    busy = false;
  }
</script>

<button type="button" class={['button', kind]} aria-label={label} aria-busy={busy} {onclick}>
  {@render children()}
</button>

<style>
  [aria-busy='true'] {
    cursor: progress;
  }
</style>
