/** Plays a link's frames out one after another, at a speed that people can follow. */
import type { Frame } from '../api/frames';
import type { CardPlayed } from '../api/schema';
import type { Card } from '../rules/cards';
import type { TableFeed, TableLink, TableListener } from './link';
import {
  advance,
  afterDealing,
  afterLanding,
  afterTaking,
  complete,
  withCardLaid,
  type SeatState,
} from './state';

// These fit in what the server allows before a turn's clock starts: 0.4 s for a play, 1.2 s for
// a capture and 1.2 s for a deal.
export const BEATS_MS = { land: 280, read: 580, take: 320, deal: 600 };
const SHEET_MS = 3000;
// With this many frames waiting, show them at double speed; with the second, not at all.
const HURRY_FROM = 5;
const SKIP_FROM = 12;
const HANDLING_EVERY_MS = 1500;
// The table heeds only a touch in a turn's last 5 s. The rest is for a clock that is off.
const HANDLING_FROM_MS = 8000;

/** Something that the player should hear or be told of, at the moment that it is shown. */
export type Cue =
  | { kind: 'laid'; seat: number; card: Card; timedOut?: boolean }
  | { kind: 'taken'; seat: number; cards: number; pisti: number; swept: boolean }
  | { kind: 'hand' | 'dealt' | 'turn' | 'scored' | 'ended' }
  | { kind: 'left'; seat: number }
  | { kind: 'refused'; error: unknown };

/** Yields the time to wait, in milliseconds at the calm pace. */
type Scene = Generator<number, void>;

export class Stage implements TableListener {
  online = $state(true);
  problem = $state.raw<unknown>();
  /** The seat that is about to take the pile, or took it last. */
  taker = $state<number | null>(null);
  clockOffsetMs = $state(0);
  /** What to multiply the length of a movement by, just now. */
  tempo = 0;

  #shown = $state.raw<SeatState>();
  #pending = $state<Card | null>(null);
  #backlog = $state(0);
  #queue: Frame[] = [];
  #scene?: Scene;
  #timer?: ReturnType<typeof setTimeout>;
  #lastHandling = -Infinity;

  /** What is on the table, with the player's own card there before the table has agreed. */
  readonly state = $derived(
    this.#shown && this.#pending
      ? withCardLaid(this.#shown, this.#shown.seat, this.#pending)
      : this.#shown,
  );
  readonly myTurn = $derived(
    !!this.state && !this.state.onlooking && this.state.turn === this.state.seat && !this.#backlog,
  );

  constructor(
    readonly link: TableFeed & Partial<TableLink>,
    readonly pace: () => number,
    readonly cue: (cue: Cue, state: SeatState) => void,
  ) {}

  /** Opens the link, and returns what closes it. */
  start(): () => void {
    this.link.open(this);
    return () => {
      clearTimeout(this.#timer);
      this.link.close();
    };
  }

  frame(frame: Frame): void {
    this.#queue.push(frame);
    this.#countBacklog();
    if (!this.#scene) this.#run();
  }

  time(nowMs: number): void {
    this.clockOffsetMs = nowMs - Date.now();
  }

  connected(is: boolean): void {
    this.online = is;
  }

  refused(error: unknown): void {
    this.problem = error;
  }

  play(card: Card): void {
    if (!this.myTurn || !this.state?.hand.includes(card)) return;
    // The player has seen enough of the last card: nothing should stand before theirs.
    while (this.#scene) this.#run();
    const shown = this.#shown!;
    this.tempo = this.pace();
    this.taker = null;
    this.#pending = card;
    this.#cue({ kind: 'laid', seat: shown.seat, card });
    this.link.play?.(card, shown.seq).catch((error) => {
      if (this.#pending !== card) return;
      this.#pending = null;
      this.#cue({ kind: 'refused', error });
    });
  }

  handling(): void {
    if (!this.myTurn || Date.now() - this.#lastHandling < HANDLING_EVERY_MS) return;
    const deadlineMs = this.state?.clock.deadline_ms ?? Infinity;
    if (deadlineMs - (Date.now() + this.clockOffsetMs) > HANDLING_FROM_MS) return;
    this.#lastHandling = Date.now();
    this.link.handling?.();
  }

  #countBacklog(): void {
    this.#backlog = this.#queue.filter((frame) => frame.type === 'card_played').length;
  }

  #run(): void {
    clearTimeout(this.#timer);
    for (;;) {
      if (!this.#scene) {
        const frame = this.#queue.shift();
        if (!frame) return;
        this.#countBacklog();
        this.#scene = this.#show(frame);
      }
      const waiting = this.#queue.length;
      this.tempo = this.pace() * (waiting >= SKIP_FROM ? 0 : waiting >= HURRY_FROM ? 0.5 : 1);
      const step = this.#scene.next();
      if (step.done) this.#scene = undefined;
      else if (this.tempo > 0) {
        this.#timer = setTimeout(() => this.#run(), step.value * this.tempo);
        return;
      }
    }
  }

  *#show(frame: Frame): Scene {
    if (frame.type === 'state') {
      const state = (this.#shown = complete(frame.state));
      const unplayed =
        this.#pending && state.turn === state.seat && state.hand.includes(this.#pending);
      if (!unplayed) this.#pending = null;
      this.taker = null;
      return this.#cueTurn();
    }
    if (!this.#shown) return;
    if (frame.type === 'card_played') return yield* this.#showPlay(this.#shown, frame);

    this.#shown = advance(this.#shown, frame);
    if (frame.type === 'hand_dealt') {
      this.taker = null;
      this.#cue({ kind: 'hand' });
      yield BEATS_MS.deal;
      this.#cueTurn();
    } else if (frame.type === 'hand_scored') {
      this.#cue({ kind: 'scored' });
      // A server with no pause between hands must not snatch the sheet away.
      if (!this.link.dealNext) yield SHEET_MS;
    } else if (frame.type === 'match_ended') {
      this.#pending = null;
      this.#cue({ kind: 'ended' });
    } else if (frame.type === 'seat_left') this.#cue({ kind: 'left', seat: frame.seat });
  }

  *#showPlay(before: SeatState, event: CardPlayed): Scene {
    const foreseen = this.#pending === event.card;
    this.#pending = null;
    this.taker = null;
    let state = (this.#shown = afterLanding(before, event));
    if (!foreseen)
      this.#cue({ kind: 'laid', seat: event.seat, card: event.card, timedOut: event.timed_out });
    yield BEATS_MS.land;

    const taken = event.took ? { seat: event.seat, cards: event.took } : event.swept;
    if (taken) {
      this.taker = taken.seat;
      this.#cue({ kind: 'taken', ...taken, pisti: event.pisti, swept: !event.took });
      yield BEATS_MS.read;
      state = this.#shown = afterTaking(state, event);
      yield BEATS_MS.take;
    }
    if (event.hand) {
      this.#shown = afterDealing(state, event);
      this.#cue({ kind: 'dealt' });
      yield BEATS_MS.deal;
    }
    this.#cueTurn();
  }

  #cueTurn(): void {
    if (this.myTurn) this.#cue({ kind: 'turn' });
  }

  #cue(cue: Cue): void {
    this.cue(cue, this.#shown!);
  }
}
