<!-- What has been said. It keeps to the newest line, unless the reader has scrolled up. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { nameOf } from '../seats';
  import type { SeatState } from '../state';
  import type { Conversation } from './conversation.svelte';
  import { text, wordsOf } from './text';

  const NEAR_END_PX = 24;

  const { talk, table }: { talk: Conversation; table: SeatState } = $props();
  const t = $derived(text());
  const newest = $derived(talk.messages.at(-1));
  const isOwn = $derived(newest?.seat === table.seat);
  let list: HTMLElement;
  let following = $state(true);
  let top = 0;

  function showNewest() {
    following = true;
    list.scrollTop = list.scrollHeight;
    top = list.scrollTop;
    talk.readThrough = Math.max(talk.readThrough, newest?.number ?? 0);
  }

  /** A line may come between a scroll and its event, so only a move upwards ends the following. */
  function onscroll() {
    const isAtEnd = list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_END_PX;
    if (isAtEnd) following = true;
    else if (list.scrollTop < top) following = false;
    top = list.scrollTop;
    if (isAtEnd) talk.readThrough = Math.max(talk.readThrough, newest?.number ?? 0);
  }

  $effect(() => {
    if (talk.messages.length) untrack(() => (following || isOwn) && showNewest());
  });

  // In a dialog the list has no size until the dialog opens.
  $effect(() => {
    const observer = new ResizeObserver(() => following && showNewest());
    observer.observe(list);
    return () => observer.disconnect();
  });
</script>

<div class="frame">
  <!-- A list that scrolls must be within the keyboard's reach. -->
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="list" role="group" aria-label={t.messages} tabindex="0" bind:this={list} {onscroll}>
    {#each talk.messages as message (message.number)}
      <p class={{ own: message.seat === table.seat }}>
        <b class={{ unseen: message.seat === table.seat }}>{nameOf(table, message.seat)}</b>
        <bdi>{wordsOf(message)}</bdi>
      </p>
    {:else}
      <span class="muted">{t.empty}</span>
    {/each}
  </div>
  {#if !following && newest && newest.number > talk.readThrough}
    <button class="button primary" onclick={() => (showNewest(), list.focus())}>{t.newer}</button>
  {/if}
</div>

<style>
  .frame {
    position: relative;
    /* In a dialog it gives its room to the cards of calls, which would cover the buttons. */
    --height: var(--messages-height, max(3.5rem, 10rem - var(--calls, 0px)));
    flex: 1 0 var(--height);
    height: var(--height);
    max-height: var(--messages-most, 10rem);
  }
  .list {
    position: absolute;
    inset: 0;
    display: flex;
    flex-direction: column;
    gap: 0.3rem;
    overflow-y: auto;
  }
  p {
    flex: none;
    align-self: start;
    max-width: 90%;
    padding: 0.25rem 0.6rem;
    border-radius: 0.7rem 0.7rem 0.7rem 0.2rem;
    background: var(--sunken);
    font-size: 0.92rem;
    line-height: 1.3;
    overflow-wrap: anywhere;
    /* Stacked accents must not paint over other lines. */
    contain: paint;
  }
  .own {
    align-self: end;
    border-radius: 0.7rem 0.7rem 0.2rem;
    background: color-mix(in srgb, var(--brass) 24%, var(--surface));
  }
  b {
    display: block;
    font-size: 0.75rem;
  }
  button {
    position: absolute;
    inset: auto 0.5rem 0.25rem auto;
    min-height: 2rem;
    padding: 0.1rem 0.7rem;
    font-size: 0.8rem;
  }
</style>
