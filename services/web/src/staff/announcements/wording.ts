/** The fields that an announcement and maintenance share, between a form and a request. */
import type { Maintenance, MaintenanceOrder } from '../../api/schema';

export interface Typed {
  text_tr: string;
  text_en: string;
  until: string;
}

/** As a `datetime-local` input holds it. */
function inLocalTime(atMs: number): string {
  const offsetMs = new Date(atMs).getTimezoneOffset() * 60_000;
  return new Date(atMs - offsetMs).toISOString().slice(0, 16);
}

export const typedFrom = (earlier?: Maintenance | null): Typed => ({
  text_tr: earlier?.text_tr ?? '',
  text_en: earlier?.text_en ?? '',
  until: earlier?.until_ms ? inLocalTime(earlier.until_ms) : '',
});

export const orderFrom = ({ until, ...texts }: Typed): MaintenanceOrder => ({
  ...texts,
  until_ms: until ? Date.parse(until) : undefined,
});
