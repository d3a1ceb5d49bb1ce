<!-- Numbers in columns, which scroll inside their panel. `children` draws the rows. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Table from '../../ui/Table.svelte';

  const props: { caption: string; headings: string[]; children: Snippet } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
<div role="region" aria-label={props.caption} tabindex="0"><Table {...props} /></div>

<style>
  div {
    position: relative;
    max-height: 26rem;
    padding: 0.25rem 0.5rem;
    overflow: auto;
  }
  div :global(table tbody th.name) {
    white-space: nowrap;
  }
  div :global(table :is(th, td).figure) {
    min-width: 0;
  }
</style>
