<!-- The time left for a card, as a ring round an avatar. It stays full while animations run. -->
<script lang="ts">
  import { text } from './text';

  const { deadlineMs, turnMs }: { deadlineMs: number; turnMs: number } = $props();
  const TICK_MS = 250;
  const URGENT_MS = 6000;

  let now = $state(Date.now());
  const leftMs = $derived(Math.max(0, Math.min(turnMs, deadlineMs - now)));

  $effect(() => {
    const timer = setInterval(() => (now = Date.now()), TICK_MS);
    return () => clearInterval(timer);
  });
</script>

<svg viewBox="0 0 40 40" class={{ urgent: leftMs < URGENT_MS }} aria-hidden="true">
  <circle class="track" cx="20" cy="20" r="18" />
  <circle
    cx="20"
    cy="20"
    r="18"
    pathLength="1"
    stroke-dasharray="1"
    stroke-dashoffset={1 - leftMs / turnMs}
  />
</svg>
<span role="timer" class={leftMs < URGENT_MS ? 'count' : 'unseen'}>
  {Math.ceil(leftMs / 1000)}<span class="unseen">{text().secondsLeft}</span>
</span>

<style>
  svg {
    position: absolute;
    inset: -7px;
    width: calc(100% + 14px);
    height: calc(100% + 14px);
    overflow: visible;
    fill: none;
    stroke: var(--brass);
    stroke-width: 3.2;
    rotate: -90deg;
  }
  circle {
    transition: stroke-dashoffset 0.25s linear;
  }
  /* It sets the ring apart from a gilt frame. */
  .track {
    stroke: var(--cloth-sunken);
    stroke-width: 6;
  }
  .urgent {
    stroke: #ff8a70;
  }
  .count {
    position: absolute;
    inset: 0;
    display: grid;
    place-items: center;
    border-radius: 50%;
    background: #a3241f;
    font: 700 1.15rem var(--display);
  }
</style>
