<!-- An answer of the server, or the wait for it, or why it did not come. -->
<script lang="ts" generics="T">
  import type { Snippet } from 'svelte';
  import { isRefusal } from '../api/http';
  import type { Source } from '../app/remote.svelte';
  import { sentenceFor } from '../i18n/refusals';
  import { words } from '../i18n/words';
  import Empty from './Empty.svelte';

  const { from, children }: { from: Source<T>; children?: Snippet<[T]> } = $props();
  const w = $derived(words());
</script>

<svelte:window ononline={() => from.problem && from.reload()} />

{#if from.value !== undefined}
  {#if from.problem}
    <p class="problem" role="status">{sentenceFor(from.problem)} {w.stale}</p>
  {/if}
  {@render children?.(from.value)}
{:else if from.problem}
  <div role="alert">
    <Empty
      icon={isRefusal(from.problem, 'offline') ? 'offline' : 'warning'}
      text={sentenceFor(from.problem)}
    >
      <button class="button" onclick={from.reload}>{w.retry}</button>
    </Empty>
  </div>
{:else}
  <div class="waiting" role="status" aria-busy="true">
    <span class="unseen">{w.loading}</span><i></i><i></i><i></i>
  </div>
{/if}

<style>
  .waiting {
    display: grid;
    gap: 0.6rem;
    /* A quick answer should show no flicker first. */
    animation: appear 0.3s 0.2s both;
  }
  i {
    height: 2.25rem;
    border-radius: 0.6rem;
    background: color-mix(in srgb, var(--ink) 8%, transparent);
  }
  i:last-child {
    width: 60%;
  }
  @keyframes appear {
    from {
      opacity: 0;
    }
  }
</style>
