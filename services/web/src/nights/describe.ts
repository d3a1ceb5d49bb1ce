/** Who holds a tournament and who may enter it, in words. */
import type { Tournament } from '../api/schema';
import { words } from '../i18n/words';
import { text } from './text';

export function hostOf({ host }: Tournament): string | undefined {
  if (!host) return undefined;
  return host.me ? text().heldByYou : text().heldBy(host.name ?? words().formerPlayer);
}

export function doorOf({ terms }: Tournament): string {
  const t = text();
  return [terms.invited_only && t.invitedOnly, terms.no_guests && t.membersOnly]
    .filter(Boolean)
    .join(' · ');
}

export const isAhead = ({ status }: Tournament) => status === 'upcoming' || status === 'check_in';

export const awaitsAnswer = (one: Tournament) =>
  one.invitation === 'invited' && !one.entry && isAhead(one);

/** Takes the place of the usual rules, where only the entrants' matches with each other count. */
export function countingOf({ terms }: Tournament): string | undefined {
  if (!terms.among_entrants) return undefined;
  const t = text();
  return `${t.amongEntrants} ${terms.prizes.length ? t.roomsDoNotCount : t.roomsCount}`;
}
