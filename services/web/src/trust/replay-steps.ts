/** A replay's steps. A play that takes is two, so that the taking card is seen on the pile. */
import type { Occupant } from '../api/schema';
import type { Card } from '../rules/cards';
import type { Match } from '../rules/match';
import type { MatchRecord, Position } from '../rules/record';
import type { Cue } from '../table/stage.svelte';

/** A match to show. Its record needs one hand at least; the last may be unfinished. */
export interface Replayed {
  record: MatchRecord;
  seats: Occupant[];
  /** The seat that it is first seen from. */
  seat: number;
  /** Where the way out leads. */
  back: string;
  /** The seats' names are players' own, and open their profiles. */
  linksNames?: boolean;
}

/** A place in a match: a hand, from 1, and how many of its cards have been played. */
export interface Moment {
  hand: number;
  plays: number;
  /** What follows the card is shown too: its capture, a new deal, the score. */
  settled?: boolean;
}

export const OPENING: Moment = { hand: 1, plays: 0 };

export interface Step {
  match: Match;
  /** A card to show on the pile, which `match` still has in its seat's hand. */
  laid?: { seat: number; card: Card; pisti: number };
  taken?: Extract<Cue, { kind: 'taken' }>;
}

export function stepsOf(positions: Position[]): Step[] {
  return positions.flatMap(({ match, move }, index): Step[] => {
    if (!move) return [{ match }];
    const { seat, card, outcome } = move;
    const { pisti, took, swept } = outcome;
    const laying = { match: positions[index - 1]!.match, laid: { seat, card, pisti } };
    const taken = took ? { seat, cards: took } : swept;
    if (taken) return [laying, { match, taken: { kind: 'taken', ...taken, pisti, swept: !took } }];
    return outcome.dealt || match.sheets.length === match.handNumber
      ? [laying, { match }]
      : [laying];
  });
}

export function momentOf({ match, laid }: Step): Moment {
  const plays = match.hand.plays.length;
  return { hand: match.handNumber, plays: laid ? plays + 1 : plays, settled: !laid && plays > 0 };
}

/** The last step that is not later than the moment. */
export function indexAt(steps: Step[], wanted: Moment): number {
  const order = (moment: Moment) =>
    moment.hand - wanted.hand ||
    moment.plays - wanted.plays ||
    Number(!!moment.settled) - Number(!!wanted.settled);
  return Math.max(
    0,
    steps.findLastIndex((step) => order(momentOf(step)) <= 0),
  );
}
