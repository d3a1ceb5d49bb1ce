<!-- One match of a round robin, and what the reader can do about it. -->
<script lang="ts">
  import type { CrossTableSide, Fixture } from '../../api/schema';
  import Icon from '../../ui/Icon.svelte';
  import WatchLink from '../../watch/WatchLink.svelte';
  import { isMine, namesOf, noteOn } from './describe';
  import SideNames from './SideNames.svelte';
  import { text } from './text';

  interface Props {
    fixture: Fixture;
    round: number;
    sides: CrossTableSide[];
    /** Asks to miss it. Absent for a reader who is not playing. */
    miss?: () => void;
  }

  const { fixture, round, sides, miss }: Props = $props();
  const t = $derived(text());
  const { first, second, status, winner, table_id, without_me } = $derived(fixture);
  const both = $derived([first, second].map((seed) => sides.find((one) => one.seed === seed)));
  const names = $derived(both.map(namesOf).join(' – '));
  const isSeated = $derived(both.some(isMine) && !without_me);
  const note = $derived(noteOn(fixture));
  const canMiss = $derived(miss && isSeated && ['planned', 'seating', 'paused'].includes(status));
  const canWatch = $derived(status === 'playing' && !isSeated);
  const canOpen = $derived(status === 'decided' && table_id && fixture.totals.length);
  // An onlooker's page of a finished table shows its score sheets.
  const details = $derived(`/${isSeated ? 'history' : 'watch'}/${table_id}`);
</script>

<div class="card">
  {#each both as side, index (index)}
    {const won = $derived(side?.seed === winner)}
    <div class={['side', { won, mine: isMine(side) }]}>
      <span class="names"><SideNames {side} /></span>
      {#if won}<Icon name="check" /><span class="unseen">{t.won}</span>{/if}
      {#if fixture.decided_by === 'cards'}<span class="total">{fixture.totals[index]}</span>{/if}
    </div>
  {/each}
  {#if note || canMiss || canOpen}
    <div class="foot">
      <span class={status === 'playing' ? 'live' : 'muted'}>{note}</span>
      {#if canWatch}
        <WatchLink tableId={table_id!} label={names} />
      {:else if canOpen}
        <a class="button" href={details} aria-label={t.openMatch(names)}>{t.open}</a>
      {:else if canMiss}
        <button class="button" aria-label={t.absentFrom(round)} onclick={miss}>{t.absent}</button>
      {/if}
    </div>
  {/if}
</div>

<style>
  .card {
    overflow: hidden;
    border: 1px solid var(--edge);
    border-radius: 0.6rem;
    font-variant-numeric: tabular-nums;
  }
  .side,
  .foot {
    display: flex;
    align-items: center;
    gap: 0.35rem;
    padding: 0.35rem 0.6rem;
  }
  .side + div {
    border-top: 1px solid var(--line);
  }
  .names {
    flex: 1;
  }
  .total {
    min-width: 2rem;
    text-align: right;
  }
  .won {
    font-weight: 700;
  }
  .mine {
    background: #f3d596;
    color: #2b1b12;
  }
  .foot {
    justify-content: space-between;
    background: var(--sunken);
    font-size: 0.85rem;
  }
  .live {
    font-weight: 600;
  }
  .live::before {
    display: inline-block;
    margin-right: 0.4rem;
    border: 0.28rem solid var(--good);
    border-radius: 50%;
    content: '';
  }
  .button {
    width: auto;
    min-height: 2.25rem;
    padding: 0.2rem 0.7rem;
    font-size: 0.9rem;
  }
</style>
