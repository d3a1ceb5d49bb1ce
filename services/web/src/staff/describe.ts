/** People, matches and codes in words. */
import type { MatchSummary, Person } from '../api/schema';
import { words } from '../i18n/words';
import { text } from './text';

export function nameOf({ account_id, name, name_unavailable }: Person): string {
  if (name) return name;
  if (!account_id) return 'Bot';
  return name_unavailable ? text().playerById(account_id.slice(-6)) : words().formerPlayer;
}

export const isDeleted = ({ account_id, name, name_unavailable }: Person): boolean =>
  !!account_id && !name && !name_unavailable;

/** A code's own words, or `card_info` as "Card info" if it has none yet. */
export const inWords = (code: string, known: Record<string, string> = {}): string =>
  Object.hasOwn(known, code)
    ? known[code]!
    : code.charAt(0).toUpperCase() + code.slice(1).replaceAll('_', ' ');

export const opponentsIn = ({ seats }: MatchSummary): string =>
  [0, 1]
    .map((side) =>
      seats
        .filter((_, seat) => seat % 2 === side)
        .map(nameOf)
        .join(' & '),
    )
    .join(text().against);

export const placeOf = ({ lounge, mode }: MatchSummary): string =>
  lounge ? (words().lounges[lounge] ?? lounge) : words().modes[mode];

export const stakeOf = ({ stake }: MatchSummary): string =>
  stake ? words().chips(stake) : text().noStake;

export function stateOf({ status, outcome }: MatchSummary): string {
  const { states } = text();
  if (status === 'voided') return states.voided;
  if (!outcome) return states.running;
  return outcome.void_reason ? states.neverDealt : states.ended(outcome.totals.join('–'));
}

export function resultOf({ outcome }: MatchSummary, seat: number): string {
  const result = outcome?.seats[seat];
  if (!result || outcome.void_reason) return '';
  return text().results[result.left ? 'left' : result.won ? 'won' : 'lost'];
}
