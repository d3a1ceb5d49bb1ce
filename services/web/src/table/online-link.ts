/** A table on the server, over a WebSocket that resumes by itself. */
import type { SocketFrame } from '../api/frames';
import { currentToken, isTransient, Refusal } from '../api/http';
import type { Frames, PlayFrame, Result } from '../api/schema';
import { fetchTable, leaveTable } from '../api/tables';
import { randomHex } from '../app/random';
import type { Card } from '../rules/cards';
import type { TableLink, TableListener } from './link';

// The server sends a heartbeat after 8 s of quiet.
const OVERDUE_MS = 9000;
const SILENCE_MS = 12_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
const RESEND_MS = 1000;
// How long the socket is kept after a match, to hear if support voids it.
const AFTER_MATCH_MS = 300_000;

interface PendingPlay {
  message: PlayFrame;
  resolve: () => void;
  reject: (refusal: Refusal) => void;
}

const mayBeVoided = (result?: Result) => !!result && !result.voided && !result.void_reason;

export class OnlineLink implements TableLink {
  #listener?: TableListener;
  #socket?: WebSocket;
  #timer?: ReturnType<typeof setTimeout>;
  #closed = new AbortController();
  #seq?: number;
  // Once the match is over.
  #result?: Result;
  #failures = 0;
  #lastHeard = 0;
  #pending?: PendingPlay;

  /** `observe` hears each frame as it arrives, ahead of any animation. */
  constructor(
    readonly id: string,
    readonly observe: (frame: SocketFrame) => void,
  ) {}

  open(listener: TableListener): void {
    this.#listener = listener;
    const { signal } = this.#closed;
    addEventListener('online', () => this.#connect(), { signal });
    addEventListener('offline', () => this.#lost(), { signal });
    document.addEventListener('visibilitychange', () => this.#wake(), { signal });
    this.#connect();
  }

  close(): void {
    this.#closed.abort();
    this.#hangUp();
  }

  play(card: Card, seq: number): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#pending = {
        message: { type: 'play', card, request_id: randomHex(12), seq },
        resolve,
        reject,
      };
      this.#sendPlay();
    });
  }

  handling(): void {
    this.#send({ type: 'handling' });
  }

  async leave(): Promise<void> {
    await leaveTable(this.id);
  }

  #connect(): void {
    this.#hangUp();
    if (this.#result || this.#closed.signal.aborted) return;
    const after = this.#seq === undefined ? '' : `?after=${this.#seq}`;
    const url = `${location.origin.replace(/^http/, 'ws')}/v1/tables/${this.id}/stream${after}`;
    const socket = (this.#socket = new WebSocket(url, [
      'pisti.v1',
      `bearer.${currentToken() ?? ''}`,
    ]));
    socket.onmessage = (message) => {
      if (!this.#result) this.#heard();
      this.#receive(JSON.parse(message.data));
    };
    socket.onclose = () => this.#lost();
    this.#heard();
  }

  #hangUp(): void {
    clearTimeout(this.#timer);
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
    if (document.hidden || !stale) return;
    if (this.#result) void this.#askIfVoided();
    else this.#connect();
  }

  async #askIfVoided(): Promise<void> {
    if (!mayBeVoided(this.#result)) return;
    const result = (await fetchTable(this.id).catch(() => {}))?.result;
    if (result?.voided && !this.#closed.signal.aborted) this.#receive({ type: 'voided', result });
  }

  #lost(): void {
    this.#hangUp();
    if (this.#result) return;
    this.#listener?.connected(false);
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    // The jitter keeps a restarted server from being met by every client at once.
    this.#timer = setTimeout(() => this.#connect(), wait * (0.5 + Math.random() / 2));
    void this.#askWhy();
  }

  /** A browser is not told why a handshake was refused, but a plain request is. */
  async #askWhy(): Promise<void> {
    try {
      const state = await fetchTable(this.id);
      if (this.#closed.signal.aborted) return;
      if (state.result) this.#receive({ type: 'state', state });
      else if (state.seats[state.seat]?.left) throw new Refusal({ code: 'left_table' });
    } catch (error) {
      if (isTransient(error) || this.#closed.signal.aborted) return;
      this.close();
      this.#listener?.refused(error);
    }
  }

  #receive(frame: SocketFrame): void {
    if (this.#result && frame.type !== 'voided') return;
    switch (frame.type) {
      case 'heartbeat':
        this.#listener?.time(frame.now_ms);
        if (frame.seq > (this.#seq ?? Infinity)) this.#connect();
        return;
      case 'ack':
      case 'refusal':
        return this.#answer(frame);
      case 'state':
        this.#seq = frame.state.seq;
        this.#failures = 0;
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
      case 'voided':
        break;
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
    clearTimeout(this.#timer);
    if (mayBeVoided(result)) this.#timer = setTimeout(() => this.#hangUp(), AFTER_MATCH_MS);
    else this.#hangUp();
  }

  #answer(frame: Extract<SocketFrame, { type: 'ack' | 'refusal' }>): void {
    const pending = this.#pending;
    if (!pending || frame.request_id !== pending.message.request_id) return;
    if (frame.type === 'refusal' && isTransient(new Refusal(frame))) {
      setTimeout(() => this.#sendPlay(), RESEND_MS);
      return;
    }
    this.#pending = undefined;
    if (frame.type === 'ack') pending.resolve();
    else pending.reject(new Refusal(frame));
  }

  /** Safe to repeat: the same request id plays nothing twice. */
  #sendPlay(): void {
    if (this.#pending) this.#send(this.#pending.message);
  }

  #send(message: Frames['from_client']): void {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }
}
