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
