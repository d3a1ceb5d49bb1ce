/** A round robin in words. */
import type { CrossTableSide, Fixture, Tournament, TournamentEntry } from '../../api/schema';
import { formatMoment } from '../../i18n/formats';
import { words } from '../../i18n/words';
import { text } from './text';

export function planOf({ days_between_nights, rounds_per_night, legs }: Tournament['terms']) {
  const t = text();
  return [
    days_between_nights ? t.nights(days_between_nights) : t.evening,
    rounds_per_night && rounds_per_night > 1 && t.roundsANight(rounds_per_night),
    legs === 2 && t.twoLegs,
  ]
    .filter(Boolean)
    .join(' · ');
}

/** Where the player stands, if a knock-out's words would not do. */
export function entryNews({ terms, status }: Tournament, entry: TournamentEntry) {
  const t = text();
  if (entry.withdrawn) return t.withdrawn;
  if (entry.status === 'registered') return terms.days_between_nights ? t.entered : undefined;
  if (entry.status === 'out' && status === 'finished') return t.neverCame;
  if (entry.status !== 'playing') return undefined;
  if (entry.replaced) return t.replaced;
  if (!entry.next_round) return t.allPlayed;
  return entry.next_round_at_ms && !entry.call
    ? t.nextAt(entry.next_round, formatMoment(entry.next_round_at_ms, 'short'))
    : t.next(entry.next_round);
}

export const namesOf = (side: CrossTableSide | undefined): string =>
  side?.players.map(({ name }) => name ?? words().formerPlayer).join(' & ') ?? '';

export const isMine = (side: CrossTableSide | undefined) => !!side?.players.some(({ me }) => me);

/** How the match stands for one of its sides. */
export function endingOf({ status, decided_by, winner }: Fixture, seed: number) {
  if (!decided_by) return status === 'playing' ? 'playing' : 'coming';
  if (decided_by === 'void') return 'void';
  if (winner === seed) return 'won';
  return decided_by === 'cards' ? 'lost' : 'missed';
}

export function noteOn({ status, decided_by, winner, without_me }: Fixture): string | undefined {
  const { notes } = text();
  if (status === 'planned' && without_me) return notes.withoutMe;
  if (decided_by && decided_by !== 'void' && !winner) return notes.nobody;
  return notes[decided_by ?? status];
}
