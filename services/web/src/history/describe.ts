/** A past match in words, from the side of the player whose history it is. */
import type { PastMatch } from '../api/schema';
import { describeSetup, words } from '../i18n/words';
import { sideOf } from '../rules/hand';
import { text } from './text';

/** A table that the other side left before the deal is void, and still takes the player through. */
export const isWalkover = ({ result, knockout, voided_at_ms }: PastMatch): boolean =>
  result === 'void' && !voided_at_ms && !!knockout && knockout !== 'out';

export function resultOf(match: PastMatch): string {
  if (isWalkover(match)) return text().wentThrough;
  const isConceded = match.result === 'void' && !!match.round_robin_points;
  return match.by_forfeit || isConceded ? text().wonByForfeit : text().results[match.result];
}

export const venueOf = ({ lounge, mode }: PastMatch): string =>
  words().lounges[lounge ?? ''] ?? words().modes[mode];

export const setupOf = ({ seats, rules }: PastMatch): string =>
  describeSetup({ players: seats.length === 4 ? 4 : 2, rules });

/** The player's own side, then the other. */
export const sidesOf = ({ seat, seats, totals }: PastMatch) =>
  [sideOf(seat), sideOf(seat + 1)].map((side) => ({
    total: totals[side] ?? 0,
    players: seats
      .map((one, at) => ({ ...one, seat: at }))
      .filter((one) => sideOf(one.seat) === side),
  }));
