/** A shared match as the screens show it. */
import type { Occupant, SharedMatch } from '../api/schema';
import { sideOf } from '../rules/hand';
import { positionsOf, type MatchRecord } from '../rules/record';
import { text } from '../table/text';

export const nameAt = ({ seats }: SharedMatch, seat: number) =>
  seats[seat]!.name ?? text().unnamed(seat);

export const occupantsOf = (match: SharedMatch): Occupant[] =>
  match.seats.map(({ frame, avatar }, seat) => ({
    name: nameAt(match, seat),
    frame: frame ?? 'plain',
    avatar: avatar ?? undefined,
    bot: null,
    left: false,
    away: false,
    deleted: false,
  }));

/** The sharer's side, then the other. */
export const sidesOf = ({ seat, seats, totals }: SharedMatch) =>
  [sideOf(seat), sideOf(seat + 1)].map((side) => ({
    total: totals[side]!,
    isAhead: totals[side]! > totals[1 - side]!,
    players: seats
      .map((one, at) => ({ ...one, seat: at }))
      .filter((one) => sideOf(one.seat) === side),
  }));

/** Every pişti, with its place in the match. */
export const pistisOf = (record: MatchRecord) =>
  positionsOf(record).flatMap(({ match, move }) =>
    move?.outcome.pisti
      ? {
          seat: move.seat,
          card: move.card,
          points: move.outcome.pisti,
          moment: { hand: match.handNumber, plays: match.hand.plays.length },
        }
      : [],
  );
