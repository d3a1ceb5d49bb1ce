/** Where each seat is on screen, and what it is called. */
import { words } from '../i18n/words';
import { sideOf } from '../rules/hand';
import { RULE_SETS } from '../rules/rulesets';
import type { SeatState } from './state';
import { text } from './text';

export type Place = 'bottom' | 'right' | 'top' | 'left';
type Seating = Pick<SeatState, 'seat' | 'players' | 'rules'>;

export function placeOf({ seat: viewer, players, rules }: Seating, seat: number): Place {
  const after = (seat - viewer + players) % players;
  if (after === 0) return 'bottom';
  if (after * 2 === players) return 'top';
  return (after === 1) === RULE_SETS[rules].clockwise ? 'left' : 'right';
}

export function nameOf(state: SeatState, seat: number): string {
  const { name, bot, deleted } = state.seats[seat]!;
  if (name) return name;
  if (deleted) return words().formerPlayer;
  if (!bot) return seat === state.seat && !state.onlooking ? words().you : text().unnamed(seat);
  if (state.players === 2) return text().bot(words().levels[bot]);
  return text().places[placeOf(state, seat)];
}

/** Whether any other seat may hold a person. */
export const hasCompany = ({ seats, seat }: Pick<SeatState, 'seats' | 'seat'>) =>
  seats.some((other, at) => at !== seat && !other.bot);

/** The viewer's side first. */
export const sidesOf = ({ seat }: SeatState) => [sideOf(seat), sideOf(seat + 1)] as const;

export function sideName(state: SeatState, side: number): string {
  if (state.onlooking)
    return state.seats
      .flatMap((_, seat) => (sideOf(seat) === side ? [nameOf(state, seat)] : []))
      .join('\u00a0& ');
  const ours = side === sideOf(state.seat);
  if (state.players === 4 || RULE_SETS[state.rules].capturesShown === 'side_stack')
    return ours ? words().us : words().them;
  return nameOf(state, side);
}

/** Too long for one line of a narrow place. */
export const isLong = (name: string) => name.length > 11;

/** For the score bar, the viewer's side first. A long name is left to its seat, which has room. */
export function shortSideNames(state: SeatState, isOwn: boolean): [string, string] {
  const [ours, theirs] = sidesOf(state).map((side) => sideName(state, side)) as [string, string];
  if (state.onlooking) return [ours, theirs];
  if (isOwn && ours === nameOf(state, state.seat))
    return [words().you, isLong(theirs) ? text().opponent : theirs];
  return isLong(ours) || isLong(theirs) ? [words().us, words().them] : [ours, theirs];
}
