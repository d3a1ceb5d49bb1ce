<!-- A bar, the cloth, and on wide screens a column beside it. -->
<script lang="ts" module>
  import { MediaQuery } from 'svelte/reactivity';

  export const hasSideColumn = new MediaQuery('min-width: 64rem');
</script>

<script lang="ts">
  import type { Snippet } from 'svelte';
  import { titled } from '../site/site.svelte';

  const {
    title,
    bar,
    side,
    children,
  }: { title: string; bar: Snippet; side: Snippet; children: Snippet } = $props();
</script>

<svelte:head><title>{titled(title)}</title></svelte:head>

<main tabindex="-1">
  <h1 class="unseen">{title}</h1>
  <div class="bar">{@render bar()}</div>
  <div class="board">{@render children()}</div>
  {#if hasSideColumn.current}<div class="side">{@render side()}</div>{/if}
</main>

<style>
  main {
    display: grid;
    grid-template: 'bar' auto 'board' minmax(0, 1fr) / minmax(0, 1fr);
    max-width: 86rem;
    height: 100dvh;
    min-height: 20rem;
    margin: auto;
    padding: env(safe-area-inset-top) 4px max(4px, env(safe-area-inset-bottom));
  }
  .bar {
    display: flex;
    grid-area: bar;
    align-items: center;
    justify-content: space-between;
    padding: 2px 0;
  }
  .board {
    display: grid;
    grid-area: board;
    grid-template-rows: minmax(0, 1fr);
  }
  @media (orientation: portrait) {
    main {
      min-height: 33rem;
    }
  }
  @media (min-width: 64rem) {
    main {
      grid-template: 'bar .' auto 'board side' minmax(0, 1fr) / minmax(0, 1fr) 20rem;
      gap: 0.25rem 1.25rem;
      padding: 0.5rem 1.5rem 1.5rem;
    }
    .side {
      display: flex;
      flex-direction: column;
      grid-area: side;
      gap: 1rem;
      min-height: 0;
      overflow-y: auto;
      scrollbar-width: thin;
      /* What is there for screen readers alone must scroll with the rest. */
      position: relative;
    }
  }
</style>
