<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Result } from '../api/schema';
  import { words } from '../i18n/words';
  import { Live } from '../line/live.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import FinalScore from './FinalScore.svelte';
  import Gains from './Gains.svelte';
  import { resultText, tournamentNews } from './result-text';
  import ScoreSheet from './ScoreSheet.svelte';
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
    <FinalScore {table} winner={byTheCards ? result.winner : null} />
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
  {#if table.tournament_id}<p role="status">
      <strong>{tournamentNews(counted.value)}</strong>
    </p>{/if}
  {#if result.void_reason || !result.voided}<Gains {table} />{/if}
  {#if !result.void_reason}<details>
      <summary>{t.sheet}</summary><ScoreSheet {table} />
    </details>{/if}
  {@render children()}
  <a class="button quiet" href="/">{words().toLobby}</a>
</Dialog>

<style>
  summary {
    padding: 0.15rem 0;
    font-weight: 600;
    cursor: pointer;
  }
</style>
