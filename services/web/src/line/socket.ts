/** The account's WebSocket, a visitor's or an onlooker's. It connects again by itself. */
import type { LineFrames } from '../api/schema';

// The server sends a heartbeat after 25 s of quiet.
const SILENCE_MS = 32_000;
const OPENING_MS = 8000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 5000;
// Each try counts against the visitor's address, which many may share.
const VISITORS_LONGEST_RETRY_MS = 60_000;
// From here up, a close code says that the player was shut out.
const SHUT_OUT = 4400;

export interface SocketListener<Frame> {
  /** Of a socket other than the line. */
  path?: string;
  silenceMs?: number;
  /** The query with which to resume. */
  query(): string;
  opened(): void;
  frame(frame: Frame): void;
  /** `isRefused` unless it had been open, and may simply be opened again. */
  lost(isRefused: boolean): void;
}

export class LineSocket<Frame = LineFrames['from_server']> {
  #socket?: WebSocket;
  #timer?: ReturnType<typeof setTimeout>;
  #closed = new AbortController();
  #failures = 0;
  #wasOpen = false;
  heardAt = 0;

  constructor(
    readonly token: string | null,
    readonly listener: SocketListener<Frame>,
  ) {
    const { signal } = this.#closed;
    addEventListener('online', () => this.connect(), { signal });
    addEventListener('offline', () => this.#lost(true), { signal });
    document.addEventListener('visibilitychange', () => this.#wake(), { signal });
    this.connect();
  }

  get isOpen(): boolean {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** False if it is not open. */
  send(frame: LineFrames['from_client']): boolean {
    if (this.isOpen) this.#socket!.send(JSON.stringify(frame));
    return this.isOpen;
  }

  close(): void {
    this.#closed.abort();
    this.#hangUp();
  }

  connect(): void {
    this.#hangUp();
    if (this.#closed.signal.aborted) return;
    const path =
      this.listener.path ??
      (this.token ? `/v1/me/stream${this.listener.query()}` : '/v1/bulletin/stream');
    const protocols = this.token ? ['pisti.v1', `bearer.${this.token}`] : ['pisti.v1'];
    const url = location.origin.replace(/^http/, 'ws') + path;
    const socket = (this.#socket = new WebSocket(url, protocols));
    socket.onopen = () => {
      this.#wasOpen = true;
      this.#heard();
      this.listener.opened();
    };
    socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#heard();
      this.listener.frame(JSON.parse(data));
    };
    socket.onclose = ({ code }) => this.#lost(code >= SHUT_OUT);
    this.#timer = setTimeout(() => this.#lost(true), OPENING_MS);
  }

  get #silenceMs(): number {
    return this.listener.silenceMs ?? SILENCE_MS;
  }

  #hangUp(): void {
    clearTimeout(this.#timer);
    this.#wasOpen = false;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  #heard(): void {
    this.heardAt = Date.now();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lost(false), this.#silenceMs);
  }

  /** A sleeping phone stops its timers, and may wake with a socket that only looks open. */
  #wake(): void {
    const isStale = !this.#socket || (this.isOpen && Date.now() - this.heardAt > this.#silenceMs);
    if (!document.hidden && isStale) this.connect();
  }

  #lost(isRefused: boolean): void {
    const wasOpen = this.#wasOpen;
    this.#hangUp();
    const longest = this.token ? LONGEST_RETRY_MS : VISITORS_LONGEST_RETRY_MS;
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, longest);
    // The jitter keeps a restarted server from being met by every client at once.
    this.#timer = setTimeout(() => this.connect(), wait * (0.5 + Math.random() / 2));
    this.listener.lost(isRefused || !wasOpen);
  }
}
