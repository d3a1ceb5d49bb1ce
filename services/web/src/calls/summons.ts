/** What a player's knock-outs ask of them just now. */
import type { Tournament } from '../api/schema';

export const needsCheckIn = ({ status, entry }: Tournament) =>
  status === 'check_in' && entry?.status === 'registered';

/** From the start until the draw, a moment later, an entry is still `checked_in`. */
export const awaitsMatch = ({ status, terms, entry }: Tournament) =>
  terms.format === 'knockout' &&
  status === 'running' &&
  (entry?.status === 'playing' || entry?.status === 'checked_in');

const SOON_MS = 3000;
const ENTERED_MS = 20_000;
const IDLE_MS = 120_000;

/** It goes by the stages that the server reports, as this device's clock may be wrong. */
export function nextLookMs(mine: Tournament[]): number {
  const knockouts = mine.filter(({ terms }) => terms.format === 'knockout');
  if (knockouts.some((one) => one.status === 'check_in' || awaitsMatch(one))) return SOON_MS;
  return knockouts.some(({ status }) => status === 'upcoming') ? ENTERED_MS : IDLE_MS;
}
