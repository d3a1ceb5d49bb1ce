/** A table that others play at, over a WebSocket that connects again by itself. */
import { currentToken, isTransient } from '../api/http';
import { fetchWatchedTable } from '../api/watching';
import { LineSocket } from '../line/socket';
import type { TableFeed, TableListener } from '../table/link';
import { asSeatFrame, type OnlookerFrame } from './frames';

// The server sends a heartbeat after 8 s of quiet.
const SILENCE_MS = 12_000;

export class OnlookerFeed implements TableFeed {
  #listener?: TableListener;
  #socket?: LineSocket<OnlookerFrame>;
  // Of the last event that the socket brought. There is none until it has sent the state.
  #seq?: number;
  // An answer that was asked for before this went up is out of date.
  #turn = 0;

  constructor(readonly id: string) {}

  open(listener: TableListener): void {
    this.#listener = listener;
    this.#socket = new LineSocket<OnlookerFrame>(currentToken(), {
      path: `/v1/watch/${this.id}/stream`,
      silenceMs: SILENCE_MS,
      query: () => '',
      opened: () => (this.#seq = undefined),
      frame: (frame) => this.#receive(frame),
      lost: (isRefused) => {
        listener.connected(false);
        if (isRefused) void this.#standIn();
      },
    });
  }

  close(): void {
    this.#turn++;
    this.#socket?.close();
  }

  #receive(frame: OnlookerFrame): void {
    if (frame.type === 'state') {
      this.#turn++;
      this.#seq = frame.state.seq;
      this.#listener?.connected(true);
    } else if (this.#seq === undefined) return;
    else if (frame.type === 'heartbeat') {
      if (frame.seq > this.#seq) return this.#socket?.connect();
    } else if ('seq' in frame) {
      if (frame.seq <= this.#seq) return;
      if (frame.seq > this.#seq + 1) return this.#socket?.connect();
      this.#seq = frame.seq;
    }
    this.#show(frame);
  }

  #show(frame: OnlookerFrame): void {
    const timed = frame.type === 'state' ? frame.state.clock : frame;
    if ('now_ms' in timed) this.#listener?.time(timed.now_ms);
    const shown = asSeatFrame(frame);
    if (shown) this.#listener?.frame(shown);
    if (frame.type === 'match_ended' || (frame.type === 'state' && frame.state.result)) {
      this.close();
      this.#listener?.connected(true);
    }
  }

  /** A browser is not told why a handshake was refused. The route says why, or gives the table. */
  async #standIn(): Promise<void> {
    const turn = ++this.#turn;
    try {
      const state = await fetchWatchedTable(this.id);
      if (turn === this.#turn) this.#show({ type: 'state', state });
    } catch (error) {
      if (turn !== this.#turn || isTransient(error)) return;
      this.close();
      this.#listener?.refused(error);
    }
  }
}
