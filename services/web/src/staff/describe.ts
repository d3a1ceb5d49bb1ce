/** People, matches and codes in words. */
import { words } from '../i18n/words';
import type { MatchSummary, Person } from '../api/schema';

export function nameOf({ account_id, name, name_unavailable }: Person): string {
  if (name) return name;
  if (!account_id) return 'Bot';
  return name_unavailable ? `Player …${account_id.slice(-6)}` : 'Former player';
}

/** `card_info` as "Card info". */
export const inWords = (code: string): string =>
  code.charAt(0).toUpperCase() + code.slice(1).replaceAll('_', ' ');

export const opponentsIn = ({ seats }: MatchSummary): string =>
  [0, 1]
    .map((side) =>
      seats
        .filter((_, seat) => seat % 2 === side)
        .map(nameOf)
        .join(' & '),
    )
    .join(' v ');

export const placeOf = ({ lounge, mode }: MatchSummary): string =>
  lounge ? (words().lounges[lounge] ?? lounge) : words().modes[mode];

export const stakeOf = ({ stake }: MatchSummary): string =>
  stake ? words().chips(stake) : 'No stake';

export function stateOf({ status, outcome }: MatchSummary): string {
  if (status === 'voided') return 'Voided by support';
  if (!outcome) return 'Running';
  return outcome.void_reason ? 'Never dealt' : `Ended ${outcome.totals.join('–')}`;
}

export function resultOf({ outcome }: MatchSummary, seat: number): string {
  const result = outcome?.seats[seat];
  if (!result || outcome.void_reason) return '';
  return result.left ? 'Left' : result.won ? 'Won' : 'Lost';
}
