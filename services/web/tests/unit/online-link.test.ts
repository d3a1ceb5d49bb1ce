import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { fetchRecord, sendSeed } from '../../src/api/tables';
import { OnlineLink } from '../../src/table/online-link';

class Socket {
  static OPEN = 1;
  readyState = Socket.OPEN;
  sent: { request_id?: string }[] = [];
  onclose?: (event: { code: number }) => void;
  onmessage?: (message: { data: string }) => void;

  constructor(readonly url: string) {
    sockets.push(this);
  }
  send = (data: string) => this.sent.push(JSON.parse(data));
  close() {}
}

let sockets: Socket[];
let shown: string[];
let link: OnlineLink;
let page: EventTarget;
let heard: string[];
let requests: string[];

const serverSends = (frame: object) => sockets.at(-1)!.onmessage!({ data: JSON.stringify(frame) });
const stateAt = (seq: number) => ({ type: 'state', state: { seq, clock: { now_ms: 0 } } });
const resumedAfter = () => sockets.slice(1).map(({ url }) => Number(url.split('after=')[1]));

const serverReplies = (frame: object) =>
  serverSends({ request_id: sockets.at(-1)!.sent.at(-1)!.request_id, ...frame });

function routesAnswer(body: object, status = 200) {
  vi.stubGlobal('fetch', async (path: string) => {
    requests.push(path);
    return Response.json(body, { status });
  });
}

beforeEach(() => {
  [sockets, shown, heard, requests, page] = [[], [], [], [], new EventTarget()];
  vi.useFakeTimers();
  vi.stubGlobal('WebSocket', Socket);
  vi.stubGlobal('document', page);
  vi.stubGlobal('location', { origin: 'http://127.0.0.1' });
  vi.stubGlobal('addEventListener', () => {});
  vi.stubGlobal('fetch', () => Promise.reject(new TypeError()));
  link = new OnlineLink('t', ({ type }) => heard.push(type));
  link.open({ frame: ({ type }) => shown.push(type), time() {}, connected() {}, refused() {} });
  serverSends(stateAt(7));
});

afterEach(() => {
  link.close();
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test.each(['chat', 'from_a_newer_server'])('a %s frame has no place in the stream', (type) => {
  serverSends({ type, number: 1 });
  serverSends({ type: 'card_played', seq: 8 });
  expect(shown).toEqual(['state', 'card_played']);
});

test('an event that comes twice is shown once', () => {
  serverSends({ type: 'card_played', seq: 8 });
  serverSends({ type: 'card_played', seq: 8 });
  expect(shown).toEqual(['state', 'card_played']);
});

test.each(['card_played', 'heartbeat'])('a %s that is ahead asks for what was missed', (type) => {
  serverSends({ type, seq: 9 });
  expect([shown, resumedAfter()]).toEqual([['state'], [7]]);
});

test('a socket that has gone silent is replaced', () => {
  vi.advanceTimersByTime(11_000);
  expect(resumedAfter()).toEqual([]);
  vi.advanceTimersByTime(2000);
  expect(resumedAfter()).toEqual([7]);
});

test('a phone that wakes does not trust the socket that it slept with', () => {
  page.dispatchEvent(new Event('visibilitychange'));
  expect(resumedAfter()).toEqual([]);
  vi.setSystemTime(Date.now() + 30_000);
  page.dispatchEvent(new Event('visibilitychange'));
  expect(resumedAfter()).toEqual([7]);
});

test('an unanswered card is sent again under the same request id', () => {
  void link.play('4S', 7);
  vi.advanceTimersByTime(13_000);
  serverSends(stateAt(7));
  expect(sockets[0]!.sent).toMatchObject([{ type: 'play', card: '4S' }]);
  expect(sockets[1]!.sent).toEqual(sockets[0]!.sent);
});

test('a seed and a record go over the socket, and need no request', async () => {
  routesAnswer({});
  const sent = sendSeed('t', { seed_hash: 'ab' });
  serverReplies({ type: 'ack', seq: 8 });
  const record = fetchRecord('t');
  serverReplies({ type: 'answer', value: { hands: [] } });

  await sent;
  expect([await record, requests]).toEqual([{ hands: [] }, []]);
  expect(sockets[0]!.sent).toMatchObject([
    { type: 'ready', seed_hash: 'ab' },
    { type: 'get', route: 'record' },
  ]);
});

test.each<[string, () => void]>([
  ['is unknown', () => serverReplies({ type: 'refusal', code: 'invalid_request', field: 'type' })],
  ['is lost with the socket', () => sockets[0]!.onclose!({ code: 1006 })],
  ['gets no answer', () => vi.advanceTimersByTime(3000)],
])('a seed whose frame %s is sent by the route', async (_, happen) => {
  routesAnswer({});
  const sent = sendSeed('t', { seed_hash: 'ab' });
  happen();

  await sent;
  expect(requests).toEqual(['/v1/tables/t/ready']);
});

test('a seed that the table refuses is not sent again by the route', async () => {
  routesAnswer({});
  const sent = sendSeed('t', { client_seed: 'ab' });
  serverReplies({ type: 'refusal', code: 'pledges_closed' });

  await expect(sent).rejects.toThrow('pledges_closed');
  expect(requests).toEqual([]);
});

test.each(['already_left', 'match_over'])('a leave refused as %s has worked', async (code) => {
  routesAnswer({ code }, 409);
  await expect(link.leave()).resolves.toBeUndefined();
});

test('a leave that never reached the table is an error', async () => {
  await expect(link.leave()).rejects.toThrow('offline');
});

const WON = { winner: 0, won: true, voided: false, void_reason: null };

test('after the match the link still brings chat, also over a drop', () => {
  serverSends({ type: 'match_ended', seq: 8, result: WON });
  sockets[0]!.onclose!({ code: 1012 });
  vi.advanceTimersByTime(1000);
  serverSends({ type: 'state', state: { seq: 8, result: WON } });
  serverSends({ type: 'chat', number: 1 });

  expect([shown, heard.at(-1)]).toEqual([['state', 'match_ended'], 'chat']);
});

test('the socket is given up some minutes after the match, and a void is still shown, once', () => {
  serverSends({ type: 'match_ended', seq: 8, result: WON });
  vi.advanceTimersByTime(300_000);
  const opened = sockets.length;
  vi.advanceTimersByTime(300_000);
  expect([sockets.length, sockets.at(-1)!.onmessage]).toEqual([opened, null]);

  link.counted({ isVoided: true });
  link.counted({ isVoided: true });
  expect(shown).toEqual(['state', 'match_ended', 'voided']);
});

test('a player whose seat is lost asks nothing more until the match is counted', async () => {
  const lost = { ...stateAt(9).state, seat: 0, seats: [{ left: true }] };
  routesAnswer(lost);
  sockets[0]!.onclose!({ code: 4403 });
  await vi.advanceTimersByTimeAsync(0);
  await vi.waitFor(() => expect(shown).toEqual(['state', 'state']));
  await vi.advanceTimersByTimeAsync(60_000);
  expect(requests).toHaveLength(1);

  routesAnswer({ ...lost, result: { ...WON, won: false } });
  link.counted({ isVoided: false });
  await vi.waitFor(() => expect(shown).toHaveLength(3));
  link.counted({ isVoided: true });
  expect(shown.at(-1)).toBe('voided');
});
