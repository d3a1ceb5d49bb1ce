<!-- The puzzles that are due, one after another, each on the table as it was. -->
<script lang="ts">
  import { notices } from '../app/notices.svelte';
  import { router } from '../app/router.svelte';
  import SettingsButton from '../app/SettingsButton.svelte';
  import { settings } from '../app/settings.svelte';
  import RankCounter from '../learn/RankCounter.svelte';
  import { localSeats } from '../offline/local-match';
  import type { Card } from '../rules/cards';
  import Board from '../table/Board.svelte';
  import { placeOf, sidesOf } from '../table/seats';
  import TableLayout, { hasSideColumn } from '../table/TableLayout.svelte';
  import { text as tableText } from '../table/text';
  import Dialog from '../ui/Dialog.svelte';
  import Icon from '../ui/Icon.svelte';
  import Answer from './Answer.svelte';
  import { dueOf } from './book';
  import CardsSeen from './CardsSeen.svelte';
  import { library } from './library.svelte';
  import { tableOf } from './position';
  import { bestOf } from './puzzle';
  import { text } from './text';

  const ONE_SITTING = 10;
  const t = $derived(text());
  const puzzles = dueOf(library.puzzles, Date.now()).slice(0, ONE_SITTING);
  let at = $state(0);
  let chosen = $state<Card>();
  let seenOpen = $state(false);
  let right = 0;

  const puzzle = $derived(puzzles[at]);
  const table = $derived.by(() => {
    if (!puzzle) return undefined;
    const { view } = puzzle;
    const nameAt = (seat: number) => {
      if (seat === view.seat) return t.you;
      return view.players === 2 ? t.opponent : tableText().places[placeOf(view, seat)];
    };
    const seats = localSeats({ setup: view, level: 'hard' });
    return tableOf(
      view,
      seats.map((one, seat) => ({ ...one, bot: null, name: nameAt(seat) })),
    );
  });

  function choose(card: Card) {
    if (chosen) return;
    chosen = card;
    const isRight = card === bestOf(puzzle!);
    right += Number(isRight);
    library.answer(puzzle!.id, isRight);
  }

  function next() {
    chosen = undefined;
    if (++at === puzzles.length) notices.say(t.outcome(right, puzzles.length));
  }

  $effect(() => {
    if (!puzzle) router.go('/puzzles', { replace: true });
  });
</script>

{#if puzzle && table}
  {const [ours, theirs] = $derived(sidesOf(table))}
  <TableLayout title={t.title}>
    {#snippet bar()}
      <a class="button quiet square" href="/puzzles" aria-label={t.leave}><Icon name="leave" /></a>
      <p class="progress">
        <b>{t.progress(at + 1, puzzles.length)}</b>
        <small>{t.score(puzzle.view.totals[ours], puzzle.view.totals[theirs], table.target)}</small>
      </p>
      {#if !hasSideColumn.current}
        <button class="button quiet square" aria-label={t.seen} onclick={() => (seenOpen = true)}>
          <Icon name="clock" />
        </button>
      {/if}
      <SettingsButton />
    {/snippet}
    {#snippet side()}
      <section class="panel stack">
        <h2>{t.seen}</h2>
        <CardsSeen view={puzzle.view} {table} />
      </section>
    {/snippet}

    {#key puzzle}
      <Board {table} taker={null} tempo={() => 0} playable={!chosen} onplay={choose}>
        <p class="question" role="status">{puzzle.misses ? t.again : t.question}</p>
      </Board>
    {/key}
    <RankCounter {table} />
  </TableLayout>

  {#if seenOpen}
    <Dialog title={t.seen} onclose={() => (seenOpen = false)}>
      <CardsSeen view={puzzle.view} {table} />
    </Dialog>
  {/if}
  {#if chosen}
    <Dialog title={chosen === bestOf(puzzle) ? t.right : t.missed} onclose={next}>
      <Answer {puzzle} {chosen} reason={puzzle.reason?.[settings.language]} />
      <button class="button primary" onclick={next}>
        {at + 1 < puzzles.length ? t.next : t.finish}
      </button>
    </Dialog>
  {/if}
{/if}

<style>
  .progress {
    display: grid;
    flex: 1;
    text-align: center;
  }
  b {
    font: 700 1.1rem/1.2 var(--display);
  }
  small {
    color: var(--muted);
    font-size: 0.75rem;
  }
  .question {
    padding: 0.4rem 0.8rem;
    border-radius: 0.7rem;
    background: var(--cream);
    box-shadow: 0 4px 16px #0006;
    color: #2b1b12;
    font-weight: 600;
  }
</style>
