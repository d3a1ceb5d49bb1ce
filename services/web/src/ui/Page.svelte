<!-- A screen that is one titled panel. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { titled } from '../site/site.svelte';

  const {
    title,
    wide = false,
    children,
  }: { title: string; wide?: boolean; children: Snippet } = $props();
</script>

<svelte:head><title>{titled(title)}</title></svelte:head>

<section class={['panel narrow stack', { wide }]}>
  <h1>{title}</h1>
  {@render children()}
</section>

<style>
  .wide {
    max-width: 44rem;
  }
</style>
