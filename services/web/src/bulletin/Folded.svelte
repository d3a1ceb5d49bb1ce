<!-- An announcement's text. A long one begins folded, or it would fill a phone's screen. -->
<script lang="ts">
  import { shortened, text } from './text';

  const { whole }: { whole: string } = $props();
  const MOST_LETTERS = 160;
  const MOST_LINES = 4;
  const isLong = $derived(whole.length > MOST_LETTERS || whole.split('\n').length > MOST_LINES);
  let isOpen = $state(false);
  const isFolded = $derived(isLong && !isOpen);
</script>

<div>
  <p class={{ whole: !isFolded }}>{isFolded ? shortened(whole) : whole}</p>
  {#if isLong}
    <button class="button quiet" aria-expanded={isOpen} onclick={() => (isOpen = !isOpen)}>
      {isOpen ? text().showLess : text().readAll}
    </button>
  {/if}
</div>

<style>
  div {
    flex: 1;
    min-width: 0;
  }
  p {
    color: var(--ink);
    line-height: 1.35;
    overflow-wrap: anywhere;
  }
  .whole {
    white-space: pre-line;
  }
  button {
    margin-bottom: -0.5rem;
    padding-inline: 0;
    text-decoration: underline;
  }
</style>
