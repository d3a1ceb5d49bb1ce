<script lang="ts">
  import { totalsAfter } from '../rules/scoring';
  import Name from './Name.svelte';
  import { shortSideNames, sidesOf } from './seats';
  import type { SeatState } from './state';
  import { text } from './text';

  interface Props {
    table: SeatState;
    /** It is seen from the player's own seat, so the room goes to the other name. */
    isOwn?: boolean;
    onclick: () => void;
  }

  const { table, isOwn = false, onclick }: Props = $props();
  const t = $derived(text());
  const totals = $derived(totalsAfter(table.sheets));
  const [ours, theirs] = $derived(sidesOf(table));
  const [ourName, theirName] = $derived(shortSideNames(table, isOwn));
</script>

<button class="button quiet" {onclick}>
  <span class="unseen">{t.sheet}:</span>
  <span class="name"><Name name={ourName} /></span>
  <b>{totals[ours]} – {totals[theirs]}</b>
  <span class="name"><Name name={theirName} /></span>
  <small>{t.hand(Math.max(1, table.hand_number))} · {t.target(table.target)}</small>
</button>

<style>
  button {
    display: grid;
    flex: 0 1 24rem;
    grid-template-columns: minmax(1.6rem, auto) max-content minmax(1.6rem, auto);
    justify-content: center;
    gap: 0 0.5rem;
    min-width: 0;
    margin-inline: auto;
    padding: 0.15rem 0.25rem;
  }
  .name {
    font-size: 0.85rem;
    text-align: right;
  }
  b + .name {
    text-align: left;
  }
  b {
    font: 700 1.35rem/1.1 var(--display);
  }
  small {
    grid-column: 1 / -1;
    color: var(--muted);
    font-size: 0.75rem;
    font-weight: 400;
  }
</style>
