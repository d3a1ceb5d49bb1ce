/** A table on the server, over a WebSocket that resumes by itself. */
import type { SocketFrame } from '../api/frames';
import { currentToken, isRefusal, isTransient, Refusal } from '../api/http';
import type { Frames, PlayFrame, Result } from '../api/schema';
import { askers, type Question } from '../api/table-socket';
import { endPractice, fetchTable, leaveTable } from '../api/tables';
import { randomHex } from '../app/random';
import type { Card } from '../rules/cards';
import type { TableLink, TableListener } from './link';

// The server sends a heartbeat after 8 s of quiet.
const OVERDUE_MS = 9000;
const SILENCE_MS = 12_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
const RESEND_MS = 1000;
// The table waits 5 s for a seed, and the route needs some of that.
const ANSWER_MS = { ready: 3000, get: 12_000 };
// How long the socket is kept after a match, for the talk that follows it.
const AFTER_MATCH_MS = 300_000;
// From here up, a close code says that the player was shut out.
const SHUT_OUT = 4400;

interface PendingPlay {
  message: PlayFrame;
  resolve: () => void;
  reject: (refusal: Refusal) => void;
}

type Reply = Extract<SocketFrame, { type: 'ack' | 'answer' | 'refusal' }>;

export class OnlineLink implements TableLink {
  #listener?: TableListener;
  #socket?: WebSocket;
  #timer?: ReturnType<typeof setTimeout>;
  #closed = new AbortController();
  #seq?: number;
  // Once the match is over.
  #result?: Result;
  // The seat is lost, and the match goes on.
  #isShutOut = false;
  #wasGreeted = false;
  #afterMatch?: ReturnType<typeof setTimeout>;
  #failures = 0;
  #lastHeard = 0;
  #pending?: PendingPlay;
  /** The log keeps every request id, and ids that begin alike take little room. */
  readonly #playPrefix = randomHex(8);
  #plays = 0;
  // By request id. Each is called with no reply if none can come.
  readonly #asked = new Map<string, (reply?: Reply) => void>();

  /**
   * `observe` hears each frame as it arrives, ahead of any animation.
   * `leadElsewhere` is for one who has no seat here. The refusal is shown if the page is still open.
   */
  constructor(
    readonly id: string,
    readonly observe: (frame: SocketFrame) => void,
    readonly leadElsewhere?: () => Promise<void>,
  ) {}

  open(listener: TableListener): void {
    this.#listener = listener;
    const { signal } = this.#closed;
    addEventListener('online', () => this.#connect(), { signal });
    addEventListener('offline', () => this.#lost(), { signal });
    document.addEventListener('visibilitychange', () => this.#wake(), { signal });
    askers.set(this.id, this.#ask);
    this.#connect();
  }

  close(): void {
    this.#closed.abort();
    if (askers.get(this.id) === this.#ask) askers.delete(this.id);
    clearTimeout(this.#afterMatch);
    this.#hangUp();
  }

  play(card: Card, seq: number): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#pending = {
        message: { type: 'play', card, request_id: `${this.#playPrefix}${this.#plays++}`, seq },
        resolve,
        reject,
      };
      this.#sendPlay();
    });
  }

  handling(): void {
    this.#send({ type: 'handling' });
  }

  /** It has worked if the seat is gone, even if this call is refused or never answered. */
  async leave(): Promise<void> {
    try {
      await leaveTable(this.id);
    } catch (error) {
      if (!this.#isShutOut && !this.#result && !isRefusal(error, 'already_left', 'match_over'))
        throw error;
    }
  }

  async endPractice(): Promise<void> {
    await endPractice(this.id);
  }

  /** The league has counted the match, or taken it back. That is heard even with no socket here. */
  counted({ isVoided }: { isVoided: boolean }): void {
    if (this.#isShutOut) void this.#askWhy();
    else if (isVoided) this.#showVoid();
  }

  #connect(): void {
    this.#hangUp();
    if (this.#closed.signal.aborted) return;
    if (this.#isShutOut) return void this.#askWhy();
    const after = this.#seq === undefined ? '' : `?after=${this.#seq}`;
    const url = `${location.origin.replace(/^http/, 'ws')}/v1/tables/${this.id}/stream${after}`;
    const socket = (this.#socket = new WebSocket(url, [
      'pisti.v1',
      `bearer.${currentToken() ?? ''}`,
    ]));
    socket.onmessage = (message) => {
      this.#heard();
      this.#receive(JSON.parse(message.data));
    };
    socket.onclose = ({ code }) => this.#lost(code >= SHUT_OUT);
    this.#heard();
  }

  #hangUp(): void {
    clearTimeout(this.#timer);
    this.#wasGreeted = false;
    for (const settle of this.#asked.values()) settle();
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  #heard(): void {
    this.#lastHeard = Date.now();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lost(), SILENCE_MS);
  }

  /** A sleeping phone stops its timers, and may wake with a socket that only looks open. */
  #wake(): void {
    const stale = !this.#socket || Date.now() - this.#lastHeard > OVERDUE_MS;
    if (!document.hidden && stale) this.#connect();
  }

  #lost(isRefused = false): void {
    const mayBeRefused = isRefused || !this.#wasGreeted;
    this.#hangUp();
    if (this.#isShutOut) return;
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    // The jitter keeps a restarted server from being met by every client at once.
    this.#timer = setTimeout(() => this.#connect(), wait * (0.5 + Math.random() / 2));
    if (this.#result) return;
    this.#listener?.connected(false);
    if (mayBeRefused) void this.#askWhy();
  }

  /** A browser is not told why a handshake was refused, but a plain request is. */
  async #askWhy(): Promise<void> {
    try {
      const state = await fetchTable(this.id);
      if (this.#closed.signal.aborted || !(state.result || state.seats[state.seat]?.left)) return;
      this.#isShutOut = !state.result;
      this.#receive({ type: 'state', state });
      if (this.#isShutOut) this.#hangUp();
    } catch (error) {
      if (isTransient(error) || this.#closed.signal.aborted) return;
      this.close();
      if (isRefusal(error, 'table_not_found')) await this.leadElsewhere?.();
      this.#listener?.refused(error);
    }
  }

  #receive(frame: SocketFrame): void {
    switch (frame.type) {
      case 'heartbeat':
        this.#listener?.time(frame.now_ms);
        if (frame.seq > (this.#seq ?? Infinity)) this.#connect();
        return;
      case 'ack':
      case 'answer':
      case 'refusal':
        return this.#answer(frame);
      case 'state':
        this.#seq = frame.state.seq;
        this.#failures = 0;
        this.#wasGreeted = true;
        if (this.#result) {
          if (frame.state.result?.voided) this.#showVoid();
          return this.observe(frame);
        }
        this.#listener?.time(frame.state.clock.now_ms);
        this.#listener?.connected(true);
        this.#sendPlay();
        break;
      case 'chat':
      case 'voice':
        return this.observe(frame);
      case 'clock':
        // The server's own clock may have been set.
        this.#listener?.time(frame.now_ms);
        break;
      case 'presence':
      case 'renamed':
        break;
      case 'voided':
        return this.#showVoid();
      default:
        // A newer server may send other frames that are no part of the numbered stream.
        if (typeof frame.seq !== 'number') return;
        if (this.#seq === undefined || frame.seq <= this.#seq) return;
        if (frame.seq > this.#seq + 1) return this.#connect();
        this.#seq = frame.seq;
    }
    this.observe(frame);
    this.#listener?.frame(frame);
    const result = frame.type === 'state' ? frame.state.result : 'result' in frame && frame.result;
    if (result) this.#ended(result);
  }

  #ended(result: Result): void {
    this.#result = result;
    this.#listener?.connected(true);
    if (result.void_reason) this.close();
    else this.#afterMatch = setTimeout(() => this.close(), AFTER_MATCH_MS);
  }

  #showVoid(): void {
    if (!this.#result || this.#result.voided) return;
    this.#result = { ...this.#result, won: false, voided: true };
    this.#listener?.frame({ type: 'voided', result: this.#result });
  }

  readonly #ask = (question: Question): Promise<unknown> | undefined => {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    const request_id = randomHex(12);
    return new Promise((resolve, reject) => {
      const settle = (reply?: Reply) => {
        clearTimeout(timer);
        this.#asked.delete(request_id);
        if (!reply || reply.type === 'refusal') reject(new Refusal(reply ?? { code: 'offline' }));
        else resolve(reply.type === 'answer' ? reply.value : undefined);
      };
      const timer = setTimeout(settle, ANSWER_MS[question.type]);
      this.#asked.set(request_id, settle);
      this.#send({ ...question, request_id });
    });
  };

  #answer(frame: Reply): void {
    this.#asked.get(frame.request_id ?? '')?.(frame);
    const pending = this.#pending;
    if (!pending || frame.request_id !== pending.message.request_id) return;
    if (frame.type === 'refusal' && isTransient(new Refusal(frame))) {
      setTimeout(() => this.#sendPlay(), RESEND_MS);
      return;
    }
    this.#pending = undefined;
    if (frame.type === 'refusal') pending.reject(new Refusal(frame));
    else pending.resolve();
  }

  /** Safe to repeat: the same request id plays nothing twice. */
  #sendPlay(): void {
    if (this.#pending) this.#send(this.#pending.message);
  }

  #send(message: Frames['from_client']): void {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }
}
