/** Which of the coach's finds make puzzles. */
import type { Card } from '../rules/cards';
import { turnOf } from '../rules/hand';
import { positionsOf, type MatchRecord } from '../rules/record';
import { viewOf, type View } from '../rules/views';

/** Every other card must cost this many points, which is what the coach calls a mistake. */
export const CLEAR_POINTS = 1;
export const PUZZLES_PER_MATCH = 3;

export interface Verdict {
  /** Each card held, the best first. */
  options: { card: Card; points_lost: number }[];
  /** Only the server's coach gives one. */
  reason?: { en: string; tr: string };
}

/** It holds the seat's view and no more of the match, so hindsight cannot help. */
export interface Puzzle extends Verdict {
  view: View;
  played: Card;
}

/** A card that the seat played. `hand` and `play` count from 1, as in the coach's analysis. */
export interface Turn {
  hand: number;
  play: number;
  view: View;
  played: Card;
}

export const bestOf = ({ options }: Verdict) => options[0]!.card;
export const costOf = ({ options }: Verdict, card: Card) =>
  options.find((option) => option.card === card)?.points_lost ?? 0;

export function turnsOf(record: MatchRecord, seat: number): Turn[] {
  const positions = positionsOf(record);
  return positions.flatMap(({ match }, index) => {
    const played = positions[index + 1]?.move?.card;
    if (!played || turnOf(match.hand) !== seat) return [];
    const play = match.hand.plays.length + 1;
    return [{ hand: match.handNumber, play, view: viewOf(match, seat), played }];
  });
}

/** The costliest first. `judge` gives nothing for a card that the player did not choose. */
export function puzzlesIn(turns: Turn[], judge: (turn: Turn) => Verdict | undefined): Puzzle[] {
  const cost = (puzzle: Puzzle) => costOf(puzzle, puzzle.played);
  return turns
    .flatMap((turn) => {
      const verdict = judge(turn);
      const isClear = verdict && (verdict.options[1]?.points_lost ?? 0) >= CLEAR_POINTS;
      return isClear && bestOf(verdict) !== turn.played
        ? [{ ...verdict, view: turn.view, played: turn.played }]
        : [];
    })
    .sort((a, b) => cost(b) - cost(a))
    .slice(0, PUZZLES_PER_MATCH);
}
