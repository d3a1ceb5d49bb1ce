<!-- Over a practice: the player is still in the queue. -->
<script lang="ts">
  import type { Ticket } from '../api/schema';
  import { formatClock } from '../i18n/formats';
  import { describeSetup } from '../i18n/words';
  import { text } from './text';
  import { Stopwatch } from './ticket.svelte';

  const { ticket }: { ticket: Ticket } = $props();
  const t = $derived(text());
  const waited = new Stopwatch(() => ticket);
</script>

<a href="/queue" aria-label={t.backToQueue(describeSetup(ticket))}>
  <i></i>
  <span aria-hidden="true">{t.waiting} <b>{formatClock(waited.seconds * 1000)}</b></span>
</a>

<style>
  a {
    display: flex;
    align-items: center;
    justify-self: end;
    gap: 0.45rem;
    min-height: 1.9rem;
    padding: 0 0.7rem;
    border: 1px solid var(--brass);
    border-radius: 1rem;
    background: #2b1b12;
    box-shadow: 0 2px 10px #0006;
    color: #fffaf0;
    font-size: 0.8rem;
    font-variant-numeric: tabular-nums;
    text-decoration: none;
  }
  /* Clear of the other seat's captures, and below any card that calls the player. */
  a:not(:global(dialog) *) {
    position: fixed;
    inset: calc(7.5rem + env(safe-area-inset-top)) 1.1rem auto auto;
    z-index: -1;
  }
  span {
    display: grid;
    padding-block: 0.25rem;
    line-height: 1.15;
  }
  @media (min-width: 64rem) {
    a:not(:global(dialog) *) {
      inset: 0.9rem 1.5rem auto auto;
    }
    span {
      display: block;
    }
  }
  i {
    width: 0.5rem;
    height: 0.5rem;
    border-radius: 50%;
    background: var(--brass);
    animation: glow 1.8s ease-in-out infinite alternate;
  }
  @keyframes glow {
    to {
      opacity: 0.35;
    }
  }
</style>
