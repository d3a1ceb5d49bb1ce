/** A past match in words, from the side of the player whose history it is. */
import type { PastMatch } from '../api/schema';
import { describeSetup, words } from '../i18n/words';
import { sideOf } from '../rules/hand';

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
