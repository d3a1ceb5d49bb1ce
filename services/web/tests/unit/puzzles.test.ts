import { readFileSync } from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import type { Analysis } from '../../src/api/schema';
import { raterWith } from '../../src/bots/hard/rater';
import { WEIGHT_FILES } from '../../src/offline/hard-weights';
import { localSeats } from '../../src/offline/local-match';
import { seatState } from '../../src/offline/seat-state';
import { dueOf, EMPTY_BOOK, MOST_PUZZLES, withAnswer, withMatch } from '../../src/puzzles/book';
import { byCoach, byRater } from '../../src/puzzles/judges';
import { tableOf } from '../../src/puzzles/position';
import { bestOf, costOf, puzzlesIn, turnsOf, type Turn } from '../../src/puzzles/puzzle';
import { turnOf } from '../../src/rules/hand';
import { positionsOf } from '../../src/rules/record';
import type { MatchSetup } from '../../src/rules/rulesets';
import { viewOf } from '../../src/rules/views';
import { playedMatch, TEKLI } from './matches';

const { record } = playedMatch(TEKLI);
const turns = turnsOf(record, 0);
const full = turns.filter(({ view }) => view.hand.length === 4);

/** The card that was played costs `cost`. Of the other three, one is best. */
function judged({ view, played }: Turn, cost: number, others = [5, 5]) {
  const rest = view.hand.filter((card) => card !== played);
  const costs = [0, ...others];
  const options = [
    ...rest.map((card, at) => ({ card, points_lost: costs[at]! })),
    { card: played, points_lost: cost },
  ];
  return { options: options.sort((a, b) => a.points_lost - b.points_lost) };
}

describe('choosing', () => {
  test.each([
    ['every other card costs a point', 1, [1, 1], 1],
    ['the slip was small', 0.99, [5, 5], 0],
    ['a second card is nearly as good', 9, [0.99, 5], 0],
    ['two cards are equally good', 9, [0, 5], 0],
  ])('when %s', (_, cost, others, count) => {
    expect(puzzlesIn(full.slice(0, 1), (turn) => judged(turn, cost, others))).toHaveLength(count);
  });

  test('a best card that was played is no puzzle', () => {
    const options = (turn: Turn) =>
      turn.view.hand
        .map((card) => ({ card, points_lost: card === turn.played ? 0 : 4 }))
        .sort((a, b) => a.points_lost - b.points_lost);
    expect(puzzlesIn(turns, (turn) => ({ options: options(turn) }))).toEqual([]);
  });

  test('a match gives its three costliest', () => {
    const puzzles = puzzlesIn(full.slice(0, 6), (turn) => judged(turn, 1 + full.indexOf(turn)));
    expect(puzzles.map((puzzle) => costOf(puzzle, puzzle.played))).toEqual([6, 5, 4]);
  });

  test('a card that a time-out or a bot played is no puzzle', () => {
    const [first, second, third] = full as [Turn, Turn, Turn];
    const reason = { text: { en: 'Because.', tr: 'Çünkü.' } };
    const plays = Object.entries({ timeout: first, player: second, bot: third }).map(
      ([played_by, turn]) => ({ ...judged(turn, 4), play: turn.play, played_by, reason }),
    );

    const puzzles = puzzlesIn(turns, byCoach({ hands: [{ plays }] } as unknown as Analysis));

    expect(puzzles).toEqual([
      { ...judged(second, 4), view: second.view, played: second.played, reason: reason.text },
    ]);
  });

  test('Hard on the device finds the pişti that was passed over', () => {
    const weights = new Uint8Array(readFileSync(WEIGHT_FILES[2])).buffer;
    const view = {
      ...turns[0]!.view,
      dealer: 1,
      face_up: '7H',
      turned_jacks: [],
      face_down: ['3C', '4C', '5C'],
      plays: ['7S', '9D'],
      hand: ['KS', '9C', '3D'],
    } satisfies Turn['view'];

    const found = puzzlesIn(
      [{ hand: 1, play: 3, view, played: 'KS' }],
      byRater(raterWith(weights)),
    );

    expect(found.map(bestOf)).toEqual(['9C']);
  });
});

test.each<MatchSetup>([
  TEKLI,
  { rules: 'cafe', players: 2, target: 101 },
  { rules: 'cafe', players: 4, target: 151 },
  { rules: 'partnership', players: 4, target: 101 },
])('the view alone gives the table that the seat saw, in $rules for $players', (setup) => {
  const seats = localSeats({ setup, level: 'hard' });
  for (const { match } of positionsOf(playedMatch(setup).record)) {
    const seat = turnOf(match.hand);
    if (seat === null) continue;
    const seen = { ...seatState(match, seat, seats), hand_number: 1, sheets: [] };

    expect(tableOf(viewOf(match, seat), seats)).toEqual(seen);
  }
});

describe('the book', () => {
  const found = puzzlesIn(full, (turn) => judged(turn, 4));
  const evening = new Date(2027, 0, 30, 23, 30).getTime();
  const thirdDay = new Date(2027, 1, 2).getTime();
  const book = withMatch(EMPTY_BOOK, 'a', found, evening);
  const due = (from: typeof book, at: number) => dueOf(from.puzzles, at).map(({ id }) => id);

  test('a solved puzzle does not return, even if its match is searched again', () => {
    const later = withMatch(withAnswer(book, 'a/0', true, evening), 'a', found, thirdDay);
    expect([due(later, thirdDay), later.solved]).toEqual([['a/1', 'a/2'], 1]);
  });

  test('a missed puzzle returns on the third day, ahead of the untried', () => {
    const missed = withAnswer(book, 'a/1', false, evening);
    expect(due(missed, thirdDay - 1)).toEqual(['a/0', 'a/2']);
    expect(due(missed, thirdDay)).toEqual(['a/1', 'a/0', 'a/2']);
  });

  test('a miss cannot be mended from a second tab', () => {
    const missed = withAnswer(book, 'a/1', false, evening);
    expect(withAnswer(missed, 'a/1', true, evening)).toBe(missed);
  });

  test('a full book keeps the missed puzzles and the newest', () => {
    let grown = withAnswer(book, 'a/0', false, evening);
    for (let match = 0; match < 40; match++) grown = withMatch(grown, `m${match}`, found, evening);
    const ids = grown.puzzles.map(({ id }) => id);
    expect(ids).toHaveLength(MOST_PUZZLES);
    expect([ids[0], ids[1], ids.at(-1)]).toEqual(['a/0', 'm7/0', 'm39/2']);
  });
});

describe('a shared device', () => {
  afterEach(() => vi.doUnmock('../../src/account/session.svelte'));

  test('shows an account its own puzzles, with no network too, until it is deleted', async () => {
    const session = { token: 'token-of-ada', me: { account_id: 'ada' } as object | null };
    vi.doMock('../../src/account/session.svelte', () => ({ session }));
    const { library } = await import('../../src/puzzles/library.svelte');
    const count = () => library.books.flatMap((book) => book.puzzles).length;
    const found = puzzlesIn(full, (turn) => judged(turn, 4));
    library.keep('ada', 'a', found);

    session.me = null;
    expect(count()).toBe(3);
    session.token = 'token-of-can';
    expect(count()).toBe(0);
    session.me = { account_id: 'ada' };
    expect(count()).toBe(3);
    library.erase('ada');
    expect(count()).toBe(0);
  });
});

test('a practice on the device is searched even after a rematch has replaced it', async () => {
  vi.resetModules();
  vi.doMock('../../src/account/session.svelte', () => ({ session: {} }));
  vi.doMock('../../src/offline/hard-weights', () => ({
    fetchWeights: async () => new Uint8Array(readFileSync(WEIGHT_FILES[2])).buffer,
  }));
  const { beginLocalMatch, saveMatch } = await import('../../src/offline/saved-match');
  const { gatherFromDevice } = await import('../../src/puzzles/gathering');
  const { DEVICE, library } = await import('../../src/puzzles/library.svelte');
  const finished = [1, 2].map(() => {
    const match = beginLocalMatch(TEKLI, 'easy');
    saveMatch({ ...match, over: true });
    return match.seed;
  });
  beginLocalMatch(TEKLI, 'easy');

  await gatherFromDevice();

  expect(library.bookOf(DEVICE).matches).toEqual(finished.toReversed());
});
