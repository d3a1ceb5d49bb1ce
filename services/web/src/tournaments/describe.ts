/** A tournament in words. */
import type { Tournament } from '../api/schema';
import { formatMoment, formatPlace } from '../i18n/formats';
import { words } from '../i18n/words';
import { text } from './text';

export const kindOf = ({ terms }: Tournament): string =>
  `${words().sizes[terms.players]} ${text().formats[terms.format]}`;

export const nameOf = (tournament: Tournament): string =>
  tournament.terms.name ?? kindOf(tournament);

export function timeOf({ terms, status, entry }: Tournament): string {
  if (entry?.next_round_at_ms) return formatMoment(entry.next_round_at_ms, 'short');
  return status === 'running' && terms.ends_at_ms
    ? text().until(formatMoment(terms.ends_at_ms, 'short'))
    : formatMoment(terms.starts_at_ms, 'short');
}

export const isOver = ({ status }: Tournament) => status === 'finished' || status === 'cancelled';

export function entryNote(tournament: Tournament): string | undefined {
  const { entry } = tournament;
  if (entry?.place) return text().youCame(formatPlace(entry.place));
  if (!entry || isOver(tournament)) return undefined;
  const isOut = ['out', 'no_show', 'unpaired'].includes(entry.status);
  return isOut ? text().entries.out : `✓ ${text().entered}`;
}
