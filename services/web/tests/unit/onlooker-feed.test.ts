import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { isRefusal } from '../../src/api/http';
import { settings } from '../../src/app/settings.svelte';
import { shortSideNames } from '../../src/table/seats';
import { Stage } from '../../src/table/stage.svelte';
import { describeEnd, narrateToOnlooker } from '../../src/watch/narration';
import { OnlookerFeed } from '../../src/watch/onlooker-feed';

class Socket {
  static OPEN = 1;
  readyState = Socket.OPEN;
  isClosed = false;
  onopen?: () => void;
  onclose?: (event: { code: number }) => void;
  onmessage?: (message: { data: string }) => void;

  constructor() {
    sockets.push(this);
  }
  close = () => (this.isClosed = true);
}

let sockets: Socket[];
let said: string[];
let stage: Stage;
let stop: () => void;

const tableAt = (seq: number, changes: object = {}) => ({
  seq,
  status: 'playing',
  rules: 'classic',
  players: 2,
  seats: [{ name: 'Ayşe' }, { name: 'Can' }],
  hand_number: 1,
  turn: 0,
  sheets: [],
  result: null,
  clock: { now_ms: 0, turn_ms: 20_000, deadline_ms: 20_000 },
  pile: ['7H'],
  stock: 40,
  hand_sizes: [1, 1],
  ...changes,
});
const played = (seq: number, seat: number, card: string, more: object = {}) => ({
  ...{ type: 'card_played', seq, seat, card, took: 0, pisti: 0, turn: 1 - seat, deadline_ms: 1 },
  ...more,
});
const serverSends = (frame: object) => sockets.at(-1)!.onmessage!({ data: JSON.stringify(frame) });
const routeAnswers = (body: object, status = 200) =>
  vi.stubGlobal('fetch', async () => Response.json(body, { status }));

function greet(state: object) {
  sockets.at(-1)!.onopen!();
  serverSends({ type: 'state', state });
}

beforeEach(() => {
  [sockets, said, settings.language] = [[], [], 'en'];
  vi.useFakeTimers();
  vi.stubGlobal('WebSocket', Socket);
  vi.stubGlobal('document', new EventTarget());
  vi.stubGlobal('location', { origin: 'http://127.0.0.1' });
  vi.stubGlobal('addEventListener', () => {});
  vi.stubGlobal('fetch', () => Promise.reject(new TypeError()));
  stage = new Stage(
    new OnlookerFeed('t'),
    () => 0,
    (cue, state) => said.push(narrateToOnlooker(cue, state)),
  );
  stop = stage.start();
  greet(tableAt(7));
});

afterEach(() => {
  stop();
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test('an onlooker is told each play and deal, and never that it is their turn', () => {
  serverSends(played(8, 0, '4S'));
  serverSends(played(9, 1, '4D', { took: 3, new_deal: true }));

  expect(said).toEqual([
    'Ayşe: 4 of spades.',
    'Can: 4 of diamonds.',
    'Can took 3 cards.',
    'Everybody is dealt four cards.',
  ]);
  expect(stage.state).toMatchObject({ hand: [], hand_sizes: [4, 4], stock: 32, turn: 0 });
});

test('in Eşli the sides go by their players, as neither is the onlooker’s', () => {
  const seats = ['Ayşe', 'Can', 'Ece', 'Mert'].map((name) => ({ name }));
  greet(tableAt(7, { players: 4, seats }));

  expect(shortSideNames(stage.state!, false)).toEqual(['Ayşe\u00a0& Ece', 'Can\u00a0& Mert']);
});

test('a play that comes twice is shown once', () => {
  serverSends(played(8, 0, '4S'));
  serverSends(played(8, 0, '4S'));

  expect(stage.state!.pile).toEqual(['7H', '4S']);
});

test.each([
  ['a later play', played(9, 1, '4D')],
  ['a heartbeat', { type: 'heartbeat', seq: 8, now_ms: 0 }],
])('when %s shows that a play was missed, the table is asked for again', (_, frame) => {
  serverSends(frame);
  expect(stage.state!.pile).toEqual(['7H']);
  expect(sockets).toHaveLength(2);

  greet(tableAt(9, { pile: [] }));
  expect(stage.state!.pile).toEqual([]);
});

test('a silent socket is given up, and the table stays on screen meanwhile', async () => {
  await vi.advanceTimersByTimeAsync(13_000);
  expect([stage.online, stage.problem, stage.state!.seq]).toEqual([false, undefined, 7]);

  greet(tableAt(12));
  expect([stage.online, stage.state!.seq]).toEqual([true, 12]);
});

test('one who is cut off is told, and does not try again', async () => {
  routeAnswers({ code: 'cannot_watch' }, 404);
  sockets[0]!.onclose!({ code: 4404 });
  await vi.waitUntil(() => stage.problem, { interval: 1 });
  await vi.advanceTimersByTimeAsync(60_000);

  expect(isRefusal(stage.problem, 'cannot_watch')).toBe(true);
  expect(sockets.every(({ isClosed }) => isClosed)).toBe(true);
});

test('while no socket opens, each try shows the table from its route', async () => {
  routeAnswers(tableAt(20));
  sockets[0]!.onclose!({ code: 1006 });
  await vi.advanceTimersByTimeAsync(500);
  sockets[1]!.onclose!({ code: 1006 });

  await vi.waitUntil(() => stage.state!.seq === 20, { interval: 1 });
});

test('an answer that the socket has overtaken is dropped', async () => {
  let answer: (response: Response) => void = () => {};
  vi.stubGlobal('fetch', () => new Promise((resolve) => (answer = resolve)));
  sockets[0]!.onclose!({ code: 4404 });
  await vi.advanceTimersByTimeAsync(500);
  greet(tableAt(30));
  const late = Response.json(tableAt(20));
  late.text = async () => JSON.stringify(tableAt(20));
  answer(late);
  await vi.advanceTimersByTimeAsync(1);

  expect(stage.state!.seq).toBe(30);
});

test.each([
  [{ winner: 1 }, 'Can won'],
  [{ winner: 1, winner_by_forfeit: 0 }, 'Ayşe won by forfeit'],
  [{ winner: 1, voided: true }, 'The match was voided'],
  [{ winner: null }, 'The table was cancelled'],
])('the end %j reads “%s”, and closes the socket for good', async (ending, words) => {
  const result = { voided: false, winner_by_forfeit: null, ...ending };
  serverSends({ type: 'match_ended', seq: 8, status: 'finished', totals: [40, 104], result });
  await vi.advanceTimersByTimeAsync(60_000);

  expect(describeEnd(stage.state!)).toBe(words);
  expect(sockets.map(({ isClosed }) => isClosed)).toEqual([true]);
});
