/** A saved match in the forms that the server would give it. The player has seat 0. */
import type { Occupant } from '../api/schema';
import { commitmentOf, dealHand, firstDealer, type Seeds } from '../rules/deal';
import type { MatchRecord } from '../rules/record';
import type { SavedMatch } from './saved-match';

export const PLAYER = 0;

export const seedsOf = ({ seed, setup }: SavedMatch): Seeds => ({
  server_seed: seed,
  client_seeds: Array(setup.players).fill(''),
});

export function localSeats({ setup, level }: Pick<SavedMatch, 'setup' | 'level'>): Occupant[] {
  return Array.from({ length: setup.players }, (_, seat) => ({
    name: null,
    bot: seat === PLAYER ? null : level,
    left: false,
    away: false,
    deleted: false,
    frame: 'plain',
  }));
}

export function recordOf(saved: SavedMatch): MatchRecord {
  const seeds = seedsOf(saved);
  return {
    format: 'pisti-record/1',
    ...saved.setup,
    first_dealer: firstDealer(seeds),
    fairness: { commitment: commitmentOf(saved.seed), ...seeds },
    hands: saved.plays.map((plays, index) => ({
      deck: dealHand(saved.setup.rules, seeds, index + 1).deck,
      plays,
    })),
  };
}
