<!-- What the match did to the player's chips and SP. Each is counted a moment after the end. -->
<script lang="ts">
  import { isRefusal, isTransient } from '../api/http';
  import type { Source } from '../app/remote.svelte';
  import { formatNumber } from '../i18n/bilingual';
  import { formatChange } from '../i18n/formats';
  import { Live } from '../line/live.svelte';
  import type { SeatState } from './state';
  import { text } from './text';

  const { table }: { table: SeatState } = $props();
  const t = $derived(text());
  const id = $derived(table.table_id);
  const staked = $derived(!!table.stake);
  const rated = $derived(
    table.status === 'finished' &&
      ['quick', 'lounge'].includes(table.mode) &&
      !table.repeat_opponent,
  );
  const payouts = new Live('payout', () => (staked ? id : undefined));
  const matches = new Live('match', () => (rated ? id : undefined));
  const payout = $derived(payouts.value?.status === 'held' ? undefined : payouts.value);
  const match = $derived(matches.value);

  /** It will not come by waiting. */
  const lacks = ({ value, problem }: Source<unknown>) =>
    !value && !!problem && !isTransient(problem) && !isRefusal(problem, 'match_not_found');
</script>

{#snippet gain(unit: string, change: number | undefined, detail: string | undefined)}
  <p>
    <b class={{ up: (change ?? 0) > 0 }}>{change === undefined ? '…' : formatChange(change)}</b>
    {unit}
    <small>{detail ?? t.counting}</small>
  </p>
{/snippet}

<div role="status">
  {#if staked && !lacks(payouts)}
    {@render gain(
      t.chips,
      payout && payout.paid - payout.stake,
      payout &&
        (payout.status === 'returned'
          ? t.stakeReturned
          : payout.paid
            ? t.paid(formatNumber(payout.paid), formatNumber(payout.commission))
            : t.stakeLost),
    )}
  {/if}
  {#if rated && !lacks(matches) && match?.rated !== false}
    {@render gain('SP', match?.sp_change, match && t.spNow(formatNumber(match.sp_after)))}
  {/if}
</div>

<style>
  div {
    display: flex;
    gap: 0.5rem;
  }
  div:not(:has(p)) {
    display: none;
  }
  p {
    flex: 1;
    padding: 0.45rem 0.5rem;
    border-radius: 0.75rem;
    background: var(--sunken);
    font-weight: 600;
    text-align: center;
  }
  b {
    font: 700 1.35rem var(--display);
  }
  .up {
    color: var(--good);
  }
  small {
    display: block;
    color: var(--muted);
    font-size: 0.78rem;
    font-weight: 400;
    line-height: 1.25;
  }
</style>
