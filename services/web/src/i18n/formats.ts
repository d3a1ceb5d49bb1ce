/** Dates, spans of time and amounts as the player's language writes them, in the device's zone. */
import { settings } from '../app/settings.svelte';

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** English has many ways to write a date, so a browser that is set to one of them keeps it. */
function dateLocale(): string {
  const own = globalThis.navigator?.language ?? '';
  if (settings.language === 'tr') return 'tr';
  return /^en-[A-Z]{2}$/.test(own) ? own : 'en-GB';
}

const write = (at: number, options: Intl.DateTimeFormatOptions) =>
  new Date(at).toLocaleString(dateLocale(), options);

const yearUnlessThis = (at: number) =>
  new Date(at).getFullYear() === new Date().getFullYear() ? undefined : 'numeric';

export const formatDate = (at: number) => write(at, { dateStyle: 'long' });

export const formatMoment = (at: number, weekday?: 'short') =>
  write(at, {
    weekday,
    day: 'numeric',
    month: 'short',
    year: yearUnlessThis(at),
    hour: '2-digit',
    minute: '2-digit',
  });

/** A date of the calendar, such as 2027-03-01, which is the same in every zone. */
export const formatDay = (iso: string) =>
  write(Date.parse(iso), { dateStyle: 'long', timeZone: 'UTC' });

export const formatShortDay = (iso: string) =>
  write(Date.parse(iso), { day: 'numeric', month: 'short', timeZone: 'UTC' });

export const formatCount = (count: number, unit: string) =>
  count.toLocaleString(settings.language, { style: 'unit', unit, unitDisplay: 'long' });

/** In one unit, rounded up, so that whoever waits this long has waited enough. */
export function formatSpan(ms: number): string {
  if (ms <= 2 * MINUTE_MS) return formatCount(Math.max(1, Math.ceil(ms / 1000)), 'second');
  if (ms <= 2 * HOUR_MS) return formatCount(Math.ceil(ms / MINUTE_MS), 'minute');
  if (ms <= 2 * DAY_MS) return formatCount(Math.ceil(ms / HOUR_MS), 'hour');
  return formatCount(Math.ceil(ms / DAY_MS), 'day');
}

/** What is left of a countdown, as 4:05. */
export function formatClock(ms: number): string {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

export const formatChange = (value: number) =>
  value.toLocaleString(settings.language, { signDisplay: 'exceptZero' }).replace('-', '−');

export const formatPercent = (share: number) =>
  share.toLocaleString(settings.language, { style: 'percent' });

export function formatPlace(place: number): string {
  const digits = place.toLocaleString(settings.language);
  if (settings.language === 'tr') return `${digits}.`;
  const endings: Record<string, string> = { one: 'st', two: 'nd', few: 'rd' };
  return digits + (endings[new Intl.PluralRules('en', { type: 'ordinal' }).select(place)] ?? 'th');
}

/** A whole number, with its thousands parted in either language's way or not at all. */
export function wholeNumberIn(typed: string): number | null {
  const tidy = typed.normalize('NFKC').trim();
  if (!/^(\d{1,15}|\d{1,3}([., ])\d{3}(\2\d{3}){0,3})$/.test(tidy)) return null;
  return Number(tidy.replace(/\D/g, ''));
}
