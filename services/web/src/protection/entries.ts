/** What a break or an exclusion does to the player's tournaments. */
import type { Tournament } from '../api/schema';
import { DAY_MS } from '../i18n/formats';

export type Unit = 'day' | 'month';

export function endOf(nowMs: number, length: number, unit: Unit): number {
  if (unit === 'day') return nowMs + length * DAY_MS;
  const end = new Date(nowMs);
  return end.setMonth(end.getMonth() + length);
}

/** The running seasons that have rounds in that time. */
export const seasonsMissed = (mine: Tournament[], untilMs: number): Tournament[] =>
  mine.filter(
    ({ terms, entry }) =>
      terms.days_between_nights && entry?.next_round && (entry.next_round_at_ms ?? 0) < untilMs,
  );

/** A knock-out or a round robin that has been drawn keeps its players. */
export const entriesLost = (mine: Tournament[], untilMs: number): Tournament[] =>
  mine.filter(({ status, terms }) =>
    status === 'running'
      ? terms.format === 'points'
      : (status === 'upcoming' || status === 'check_in') && terms.starts_at_ms < untilMs,
  );
