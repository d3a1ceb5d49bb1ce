/** Who counts as a recent opponent. */
import type { Challenges, PastMatch } from '../api/schema';

const DAY_MS = 86_400_000;

export interface Opponent {
  name: string;
  seat: number;
  match: PastMatch;
}

export const isRecent = (playedAtMs: number, { recent_opponent_days }: Challenges, now: number) =>
  now - playedAtMs < recent_opponent_days * DAY_MS;

/** Each named player once, with the first match that lists them. A marked bot has no name. */
export function opponentsIn(matches: PastMatch[]): Opponent[] {
  const byName = new Map<string, Opponent>();
  for (const match of matches)
    for (const [seat, { name }] of match.seats.entries())
      if (name && seat !== match.seat && !byName.has(name)) byName.set(name, { name, seat, match });
  return [...byName.values()];
}
