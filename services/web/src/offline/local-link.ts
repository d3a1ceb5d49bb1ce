/** A table on this device, with bots in the other seats. It sends the frames that the server would. */
import type { Unnumbered } from '../api/frames';
import type { CardPlayed } from '../api/schema';
import { Refusal } from '../api/http';
import type { Rater } from '../bots/knowledge';
import { choose, raterOf } from '../bots/players';
import { thinkingMs } from '../bots/thinking';
import type { Card } from '../rules/cards';
import { dealHand } from '../rules/deal';
import { IllegalPlay, isOver, turnOf } from '../rules/hand';
import { nextHand, playCard, winnerOf, type Match } from '../rules/match';
import { positionsOf } from '../rules/record';
import { totalsAfter } from '../rules/scoring';
import { viewOf } from '../rules/views';
import type { TableLink, TableListener } from '../table/link';
import { BEATS_MS } from '../table/stage.svelte';
import { fetchWeights } from './hard-weights';
import { localSeats, PLAYER, recordOf, seedsOf } from './local-match';
import type { SavedMatch } from './saved-match';
import { cardPlayed, handDealt, resultOf, seatState } from './seat-state';

function showingMs({ took, hand }: Unnumbered<CardPlayed>): number {
  return BEATS_MS.land + (took ? BEATS_MS.read + BEATS_MS.take : 0) + (hand ? BEATS_MS.deal : 0);
}

export class LocalLink implements TableLink {
  #saved: SavedMatch;
  #match: Match;
  #seq = 0;
  #listener?: TableListener;
  #rater?: Rater;
  #timer?: ReturnType<typeof setTimeout>;

  /** `keep` is given the match after every change, before the change is shown. */
  constructor(
    saved: SavedMatch,
    readonly keep: (saved: SavedMatch) => void,
    readonly pace: () => number,
  ) {
    this.#saved = saved;
    this.#match = positionsOf(recordOf(saved)).at(-1)!.match;
  }

  open(listener: TableListener): void {
    this.#listener = listener;
    raterOf(this.#saved.level, () => fetchWeights(this.#match.setup.players)).then(
      (rater) => {
        this.#rater = rater;
        this.#listener?.frame({
          type: 'state',
          state: seatState(this.#match, PLAYER, localSeats(this.#saved), this.#seq),
        });
        this.#awaitBot(BEATS_MS.deal);
      },
      () => listener.refused(new Refusal({ code: 'offline' })),
    );
  }

  close(): void {
    this.#listener = undefined;
    clearTimeout(this.#timer);
  }

  async play(card: Card): Promise<void> {
    try {
      this.#lay(PLAYER, card);
    } catch (error) {
      throw error instanceof IllegalPlay ? new Refusal({ code: error.code }) : error;
    }
  }

  /** The match stays saved, to be taken up again. */
  async leave(): Promise<void> {
    this.close();
  }

  dealNext(): void {
    const match = this.#match;
    if (!isOver(match.hand) || winnerOf(match) !== null) return;
    this.#match = nextHand(
      match,
      dealHand(match.setup.rules, seedsOf(this.#saved), match.handNumber + 1),
    );
    this.#save();
    this.#emit(handDealt(this.#match, PLAYER));
    this.#awaitBot(BEATS_MS.deal);
  }

  #lay(seat: number, card: Card): void {
    const { match, outcome } = playCard(this.#match, seat, card);
    const event = cardPlayed(this.#match, card, outcome, PLAYER);
    this.#match = match;
    this.#save();
    this.#emit(event);
    if (!isOver(match.hand)) return this.#awaitBot(showingMs(event));

    this.#emit({
      type: 'hand_scored',
      hand_number: match.handNumber,
      sheet: match.sheets.at(-1)!,
      deadline_ms: null,
    });
    const result = resultOf(match, PLAYER);
    if (result)
      this.#emit({
        type: 'match_ended',
        status: 'finished',
        totals: totalsAfter(match.sheets),
        result,
      });
  }

  #awaitBot(afterMs: number): void {
    const seat = turnOf(this.#match.hand);
    if (seat === null || seat === PLAYER || !this.#listener) return;
    const play = () => this.#lay(seat, choose(viewOf(this.#match, seat), this.#rater!));
    this.#timer = setTimeout(play, (afterMs + thinkingMs()) * this.pace());
  }

  #save(): void {
    const match = this.#match;
    const plays = [...this.#saved.plays.slice(0, match.handNumber - 1), match.hand.plays];
    this.#saved = { ...this.#saved, plays, over: winnerOf(match) !== null };
    this.keep(this.#saved);
  }

  #emit(event: Unnumbered): void {
    this.#listener?.frame({ ...event, seq: ++this.#seq });
  }
}
