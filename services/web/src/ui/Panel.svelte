<!-- A titled part of a screen: paper, or with `felt` the table's cloth. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title?: string;
    note?: string;
    felt?: boolean;
    children?: Snippet;
  }

  const { title, note, felt = false, children }: Props = $props();
</script>

<section class={['stack', felt ? 'felt' : 'panel']}>
  {#if title}
    <div>
      <h2>{title}</h2>
      {#if note}<p class="muted">{note}</p>{/if}
    </div>
  {/if}
  {@render children?.()}
</section>

<style>
  .felt {
    --good: #9fe6bd;
    --line: #ffffff29;
    --surface: var(--cloth-sunken);
    padding: 1.1rem 1rem;
    border: 5px solid #5a3620;
    border-radius: 1.4rem;
    box-shadow:
      inset 0 0 0 1px #eec06a66,
      inset 0 0 40px #0005;
  }
  p {
    margin-top: 0.25rem;
    overflow-wrap: anywhere;
  }
</style>
