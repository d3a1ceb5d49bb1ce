/** Keeps the views fresh: by the account's socket, or by their routes while that is refused. */
import { isTransient, Refusal } from '../api/http';
import type { Bracket, BracketMatch, LineFrames, Notice } from '../api/schema';
import { LineSocket } from './socket';
import { View } from './view.svelte';
import { isAlwaysSent, isView, type ViewName } from './views';

const ANSWER_MS = 4000;
// The next screen often wants the same view.
const LINGER_MS = 1000;

type Frame = LineFrames['from_server'];

const keyOf = (name: string, id: string | null = null) => `${name} ${id}`;

function withMatches(bracket: Bracket, changed: BracketMatch[]): Bracket {
  const byPlace = new Map(bracket.matches.map((one) => [`${one.round} ${one.slot}`, one]));
  for (const one of changed) byPlace.set(`${one.round} ${one.slot}`, one);
  return { ...bracket, matches: [...byPlace.values()] };
}

class Line {
  readonly #views = new Map<string, View>();
  readonly #readers = new Set<(notice: Notice) => void>();
  #socket?: LineSocket;
  #noticeSeq?: number;
  #isRefused = false;
  #asks = 0;
  #aheadMs = 0;

  /** Gives the way to close it, which also forgets all that it showed. */
  open(token: string): () => void {
    this.#isRefused = false;
    const socket = new LineSocket(token, {
      query: () => (this.#noticeSeq === undefined ? '' : `?after=${this.#noticeSeq}`),
      opened: () => this.#opened(),
      frame: (frame) => this.#receive(frame),
      lost: (isRefused) => void (isRefused && this.#standIn()),
    });
    this.#socket = socket;
    for (const view of this.#used()) void this.#expect(view);
    return () => {
      socket.close();
      this.#socket = this.#noticeSeq = undefined;
      for (const view of this.#views.values()) view.show(undefined);
    };
  }

  /** By the server's clock, as the device's may be wrong. */
  now = (): number => Date.now() + this.#aheadMs;

  /** False if the line is not open. */
  send = (frame: LineFrames['from_client']): boolean => !!this.#socket?.send(frame);

  /** Hears each new notice, also those missed in a drop, until the returned function is called. */
  onNotice(reader: (notice: Notice) => void): () => void {
    this.#readers.add(reader);
    return () => this.#readers.delete(reader);
  }

  view(name: ViewName, id: string | null = null): View {
    const key = keyOf(name, id);
    if (!this.#views.has(key)) this.#views.set(key, new View(name, id));
    return this.#views.get(key)!;
  }

  /** Keeps the view fresh until the returned function is called. */
  use(view: View): () => void {
    const key = keyOf(view.name, view.id);
    this.#views.set(key, view);
    if (view.users++ === 0) {
      if (this.#isRefused || !isAlwaysSent(view.name)) void this.refresh(view);
      else if (view.value === undefined) void this.#expect(view);
    }
    const release = () => {
      if (--view.users || isAlwaysSent(view.name)) return;
      this.#views.delete(key);
      view.show(undefined);
      this.send({ type: 'unwatch', view: view.name, id: view.id });
    };
    return () => void setTimeout(release, LINGER_MS);
  }

  /** Resolves once the view shows what is true now, or why it cannot. */
  refresh(view: View): Promise<void> {
    if (this.#isRefused && this.#socket) return view.fetch();
    if (view.users || isAlwaysSent(view.name)) this.#watch(view);
    return this.#expect(view);
  }

  #used = () => [...this.#views.values()].filter((view) => view.users);

  #watch(view: View): void {
    if (!this.#socket?.isOpen) return;
    view.ask = ++this.#asks;
    this.#socket.send({ type: 'watch', view: view.name, id: view.id, ask: view.ask });
  }

  async #expect(view: View): Promise<void> {
    const socket = this.#socket;
    const askedAt = Date.now();
    await (socket &&
      view.expect(ANSWER_MS, async () => {
        await view.fetch();
        // The server answers, so it is the socket that has died.
        if (!view.problem && socket.isOpen && socket.heardAt < askedAt) socket.connect();
      }));
  }

  #opened(): void {
    this.#isRefused = false;
    for (const view of this.#views.values()) view.ask = 0;
    for (const view of this.#used()) if (!isAlwaysSent(view.name)) this.#watch(view);
  }

  /** A browser is not told why a handshake was refused, but a plain request is. */
  async #standIn(): Promise<void> {
    this.#isRefused = true;
    const socket = this.#socket;
    const account = this.view('account');
    await account.fetch();
    if (socket !== this.#socket || !this.#isRefused) return;
    for (const view of this.#used()) {
      if (view === account) continue;
      if (isOutOfReach(account.problem)) view.fail(account.problem);
      else void view.fetch();
    }
  }

  #receive(frame: Frame): void {
    if (frame.type === 'heartbeat') return void (this.#aheadMs = frame.now_ms - Date.now());
    if (frame.type === 'notice') {
      this.#noticeSeq = frame.notice.seq;
      return this.#readers.forEach((reader) => reader(frame.notice));
    }
    if (frame.type === 'inbox') this.#noticeSeq ??= frame.value.seq;
    const name =
      frame.type === 'refusal'
        ? frame.view
        : frame.type === 'bracket_matches'
          ? 'bracket'
          : frame.type;
    // A newer server may send more.
    if (!name || !isView(name)) return;
    const view = isAlwaysSent(name) ? this.view(name) : this.#views.get(keyOf(name, frame.id));
    if (!view || frame.ask < view.ask) return;

    if (frame.type === 'refusal') {
      const refusal = new Refusal(frame);
      if (!isTransient(refusal)) view.value = undefined;
      view.fail(refusal);
      if (frame.code === 'rate_limited') void this.#expect(view);
    } else if (frame.type !== 'bracket_matches') view.show(frame.value);
    else if (view.value) view.show(withMatches(view.value as Bracket, frame.matches));
  }
}

const isOutOfReach = (problem: unknown) =>
  problem instanceof Refusal && problem.problem.code !== 'unavailable';

export const line = new Line();
