<!-- The table at a line of the timeline: from a seat once the match is over, else as an onlooker. -->
<script lang="ts">
  import { Remote } from '../../app/remote.svelte';
  import CardFace from '../../cards/CardFace.svelte';
  import Board from '../../table/Board.svelte';
  import { complete, withCardLaid, type SeatState } from '../../table/state';
  import Loaded from '../../ui/Loaded.svelte';
  import { fetchSeatView } from '../api/cases';
  import type { Case, LogEvent } from '../../api/schema';
  import { nameOf } from '../describe';
  import { eventAt } from './moments';
  import { text } from './text';

  const t = $derived(text());
  let { file, at, seat = $bindable() }: { file: Case; at: number; seat: number } = $props();
  // Each view is a call and a line of the trail, so those that are only passed are not fetched.
  const SETTLE_MS = 80;
  const { match, timeline } = $derived(file);
  const isOver = $derived(!!match.outcome);
  const event = $derived(eventAt(timeline, at));
  let asked = 0;

  async function viewAt(event: LogEvent, from: number): Promise<SeatState | null> {
    const turn = ++asked;
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    if (turn !== asked) return null;
    // After a capture the pile is gone, and with it what a dispute is about.
    const landing = event.play?.took ? event.play.card : null;
    const sent = await fetchSeatView(match.table_id, event.position - (landing ? 1 : 0), from);
    const table = complete({
      ...sent,
      seats: sent.seats.map((one, index) => ({ ...one, name: nameOf(match.seats[index]!) })),
      // The ring would run on, and this moment is past.
      clock: { ...sent.clock, deadline_ms: null },
    });
    return landing ? withCardLaid(table, event.seat ?? 0, landing) : table;
  }

  const view = new Remote(async () => {
    const shown = event;
    const table = isOver && shown ? await viewAt(shown, seat) : null;
    return table && shown ? { table, shown } : null;
  });

  function caption({ hand_number, play, totals, seat: player }: LogEvent): string {
    if (!hand_number) return t.beforeDeal;
    const taking = play?.took && t.takes(nameOf(match.seats[player ?? 0]!), play.took);
    return [t.hand(hand_number), play && t.play(play.number), taking, t.score(totals.join('–'))]
      .filter(Boolean)
      .join(' · ');
  }
</script>

<section aria-label={t.table}>
  {#if !event}
    <p class="panel muted">{t.noLog}</p>
  {:else if isOver}
    <label class="bar">
      {t.seenFrom}
      <select class="input" bind:value={seat}>
        {#each match.seats as person, value (value)}<option {value}>
            {t.seated(nameOf(person), value)}
          </option>{/each}
      </select>
    </label>
    <Loaded from={view}>
      {#snippet children(seen)}
        {#if seen}
          <Board table={seen.table} taker={null} tempo={() => 0}>
            <p class="muted" role="status">{caption(seen.shown)}</p>
          </Board>
        {/if}
      {/snippet}
    </Loaded>
  {:else}
    <p class="muted">{t.hiddenCards}</p>
    <div class="felt onlooker">
      <div class="bar">
        {#each { length: event.pile_face_down }, index (index)}<CardFace />{/each}
        {#each event.pile as card (card)}<CardFace {card} />{/each}
      </div>
      <p class="muted" role="status">{caption(event)}</p>
    </div>
  {/if}
</section>

<style>
  section {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    gap: 0.5rem;
  }
  label {
    font-weight: 600;
  }
  select {
    flex: 1;
    width: auto;
  }
  .onlooker {
    --card: 3.6rem;
    display: grid;
    place-content: center;
    gap: 1rem;
    padding: 1rem;
    border-radius: 1.1rem;
    text-align: center;
  }
  .onlooker .bar {
    justify-content: center;
  }
</style>
