<!-- A page's title, with its controls at the end of the line. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { site } from '../../site/site.svelte';
  import { text } from '../text';

  const { title, note, children }: { title: string; note?: string; children?: Snippet } = $props();
</script>

<svelte:head><title>{title} · {text().title(site.name)}</title></svelte:head>

<div class="bar">
  <div>
    <h1>{title}</h1>
    {#if note}<p class="muted">{note}</p>{/if}
  </div>
  <div class="bar end">{@render children?.()}</div>
</div>

<style>
  p {
    overflow-wrap: anywhere;
  }
  h1 {
    font-size: 1.5rem;
  }
  .end :global(fieldset label) {
    padding-inline: 1rem;
    white-space: nowrap;
  }
</style>
