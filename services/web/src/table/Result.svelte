<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Result } from '../api/schema';
  import { words } from '../i18n/words';
  import { Live } from '../line/live.svelte';
  import Breakable from '../ui/Breakable.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Gains from './Gains.svelte';
  import { knockoutNews, resultText } from './result-text';
  import ScoreSheet from './ScoreSheet.svelte';
  import { sideName, sidesOf } from './seats';
  import type { SeatState } from './state';
  import { text } from './text';

  const {
    table,
    result,
    onclose,
    children,
  }: { table: SeatState; result: Result; onclose: () => void; children: Snippet } = $props();
  const t = $derived(text());
  const r = $derived(resultText());
  const hasLeft = $derived(!!table.seats[table.seat]?.left);
  const byTheCards = $derived(!result.voided && !result.by_forfeit && !hasLeft);
  const counted = new Live('match', () => table.tournament_id && table.table_id);
  const title = $derived.by(() => {
    if (result.void_reason) return t.cancelled;
    if (result.voided) return t.voided;
    return result.by_forfeit ? r.wonByForfeit : result.won ? t.won : t.lost;
  });
</script>

<Dialog {title} {onclose}>
  {#if result.void_reason}
    <p>{t.voidReasons[result.void_reason] ?? t.unfinishable}</p>
  {:else}
    <dl class="felt">
      {#each sidesOf(table) as side (side)}
        <div class={{ winner: byTheCards && result.winner === side }}>
          <dt><Breakable name={sideName(table, side)} /></dt>
          <dd>{table.totals[side]}</dd>
        </div>
      {/each}
    </dl>
    {#if result.voided}
      <p role="alert">{t.voidedBySupport} {table.stake ? t.voidedStakes : ''}</p>
    {:else if hasLeft}
      <p>
        {r.seatLost[table.left_because ?? 'unknown']}
        {r.countsAsLoss}
        {table.stake ? r.stakeLost(words().chips(table.stake)) : ''}
      </p>
    {:else if result.by_forfeit}<p>{r.othersLeft}</p>{/if}
  {/if}
  {#if table.tournament_id}<p role="status"><strong>{knockoutNews(counted.value)}</strong></p>{/if}
  {#if result.void_reason || !result.voided}<Gains {table} />{/if}
  {#if !result.void_reason}<details>
      <summary>{t.sheet}</summary><ScoreSheet {table} />
    </details>{/if}
  {@render children()}
  <a class="button quiet" href="/">{words().toLobby}</a>
</Dialog>

<style>
  dl {
    padding: 0.4rem 0.9rem;
    border-radius: 0.9rem;
  }
  dl > div {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.75rem;
  }
  dt {
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  dd {
    font: 700 2.1rem/1.25 var(--display);
  }
  .winner dd {
    color: var(--brass);
  }
  summary {
    padding: 0.15rem 0;
    font-weight: 600;
    cursor: pointer;
  }
</style>
