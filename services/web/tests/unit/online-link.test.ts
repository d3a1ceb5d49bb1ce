import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { OnlineLink } from '../../src/table/online-link';

class Socket {
  static OPEN = 1;
  readyState = Socket.OPEN;
  sent: object[] = [];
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

const serverSends = (frame: object) => sockets.at(-1)!.onmessage!({ data: JSON.stringify(frame) });
const stateAt = (seq: number) => ({ type: 'state', state: { seq, clock: { now_ms: 0 } } });
const resumedAfter = () => sockets.slice(1).map(({ url }) => Number(url.split('after=')[1]));

beforeEach(() => {
  [sockets, shown, page] = [[], [], new EventTarget()];
  vi.useFakeTimers();
  vi.stubGlobal('WebSocket', Socket);
  vi.stubGlobal('document', page);
  vi.stubGlobal('location', { origin: 'http://127.0.0.1' });
  vi.stubGlobal('addEventListener', () => {});
  vi.stubGlobal('fetch', () => Promise.reject(new TypeError()));
  link = new OnlineLink('t', () => {});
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

const WON = { winner: 0, won: true, voided: false, void_reason: null };
const VOIDED = { ...WON, won: false, voided: true };

test('after the match the link only listens for a void', () => {
  serverSends({ type: 'match_ended', seq: 8, result: WON });
  vi.advanceTimersByTime(60_000);
  serverSends({ type: 'presence', seat: 1, away: true });
  serverSends({ type: 'voided', result: VOIDED });
  expect([shown, resumedAfter()]).toEqual([['state', 'match_ended', 'voided'], []]);
  expect(sockets[0]!.onmessage).toBeNull();
});

test('the socket is given up some minutes after the match, and a void is seen on coming back', async () => {
  serverSends({ type: 'match_ended', seq: 8, result: WON });
  vi.advanceTimersByTime(300_000);
  expect([sockets[0]!.onmessage, resumedAfter()]).toEqual([null, []]);

  vi.stubGlobal('fetch', async () => Response.json({ result: VOIDED }));
  page.dispatchEvent(new Event('visibilitychange'));
  await vi.waitFor(() => expect(shown.at(-1)).toBe('voided'));
});
