import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { line } from '../../src/line/line';

class Socket {
  static OPEN = 1;
  readyState = 0;
  sent: { type: string; view: string; ask: number }[] = [];
  onopen?: () => void;
  onmessage?: (message: { data: string }) => void;
  onclose?: (event: { code: number }) => void;

  constructor(readonly url: string) {
    sockets.push(this);
  }
  send = (data: string) => this.sent.push(JSON.parse(data));
  close() {}
}

let sockets: Socket[];
let requests: string[];
let stops: (() => void)[];

const socket = () => sockets.at(-1)!;
const serverSends = (frame: object) => socket().onmessage!({ data: JSON.stringify(frame) });

function serverAdmits() {
  socket().readyState = Socket.OPEN;
  socket().onopen!();
}

function shown(...address: Parameters<typeof line.view>) {
  const view = line.view(...address);
  stops.push(line.use(view));
  return view;
}

beforeEach(() => {
  [sockets, requests] = [[], []];
  vi.useFakeTimers();
  vi.stubGlobal('WebSocket', Socket);
  vi.stubGlobal('document', new EventTarget());
  vi.stubGlobal('location', { origin: 'http://127.0.0.1' });
  vi.stubGlobal('addEventListener', () => {});
  vi.stubGlobal('fetch', async (path: string) => (requests.push(path), Response.json({ path })));
  stops = [line.open('token')];
  serverAdmits();
});

afterEach(() => {
  stops.forEach((stop) => stop());
  vi.runOnlyPendingTimers();
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test('an hour on an open line makes no request and sends no frame', async () => {
  shown('wallet');
  serverSends({ type: 'wallet', id: null, ask: 0, value: { balance: 5 } });
  for (let seconds = 0; seconds < 3600; seconds += 25) {
    await vi.advanceTimersByTimeAsync(25_000);
    serverSends({ type: 'heartbeat', now_ms: Date.now() });
  }
  expect([requests, sockets.length, socket().sent]).toEqual([[], 1, []]);
});

test('a value that was read before the player acted does not undo the action', async () => {
  const queue = shown('queue');
  queue.show({ ticket: 'mine' });
  const fresh = line.refresh(queue);
  const [{ ask }] = socket().sent as [Socket['sent'][0]];
  serverSends({ type: 'queue', id: null, ask: ask - 1, value: { ticket: null } });
  expect(queue.value).toEqual({ ticket: 'mine' });
  serverSends({ type: 'queue', id: null, ask, value: { table_id: 't' } });
  await fresh;
  expect(queue.value).toEqual({ table_id: 't' });
});

test('after a drop the line asks for the missed notices and watches again', async () => {
  shown('room', 'K7M2QX');
  serverSends({ type: 'inbox', id: null, ask: 0, value: { notices: [], unread: 0, seq: 4 } });
  serverSends({ type: 'room', id: 'K7M2QX', ask: socket().sent[0]!.ask, value: {} });
  socket().onclose!({ code: 1012 });
  await vi.advanceTimersByTimeAsync(500);
  serverAdmits();
  expect(socket().url).toBe('ws://127.0.0.1/v1/me/stream?after=4');
  expect(socket().sent).toMatchObject([{ type: 'watch', view: 'room', id: 'K7M2QX' }]);
  expect(requests).toEqual([]);
});

test('where the socket is refused, the routes stand in', async () => {
  const room = shown('room', 'K7M2QX');
  socket().onclose!({ code: 1006 });
  await vi.advanceTimersByTimeAsync(500);
  socket().onclose!({ code: 1006 });
  await vi.waitFor(() => expect(room.value).toEqual({ path: '/v1/rooms/K7M2QX' }));
});

test('a socket that only looks open is replaced when it leaves an ask unanswered', async () => {
  await vi.advanceTimersByTimeAsync(1);
  const room = shown('room', 'K7M2QX');
  await vi.advanceTimersByTimeAsync(4000);
  await vi.waitFor(() => expect(sockets).toHaveLength(2));
  expect(room.value).toEqual({ path: '/v1/rooms/K7M2QX' });
});

test('a bracket takes the matches that changed, and keeps the rest', () => {
  const bracket = shown('bracket', 'cup');
  const address = { id: 'cup', ask: socket().sent[0]!.ask };
  const match = (slot: number, status: string) => ({ round: 1, slot, status });
  const matches = [match(0, 'playing'), match(1, 'playing')];
  serverSends({ type: 'bracket', ...address, value: { rounds: 2, matches } });
  serverSends({ type: 'bracket_matches', ...address, matches: [match(0, 'decided')] });
  expect(bracket.value).toEqual({ rounds: 2, matches: [match(0, 'decided'), matches[1]] });
});

test('the next account to sign in is shown nothing of the last', () => {
  const wallet = shown('wallet');
  serverSends({ type: 'wallet', id: null, ask: 0, value: { balance: 5 } });
  stops.shift()!();
  stops.push(line.open('another'));
  expect(wallet.value).toBeUndefined();
});
