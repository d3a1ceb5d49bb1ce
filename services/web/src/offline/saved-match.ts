/** The practice match on this device. A seed and the plays are all of it, so any release can resume it. */
import { randomHex } from '../app/random';
import { load, save } from '../app/storage';
import type { Level } from '../bots/levels';
import type { Card } from '../rules/cards';
import type { MatchSetup } from '../rules/rulesets';

const SEED_BYTES = 32;

export interface SavedMatch {
  setup: MatchSetup;
  level: Level;
  seed: string;
  /** By hand, for every hand dealt. */
  plays: Card[][];
  over: boolean;
}

export const savedMatch = () => load<SavedMatch>('practice');
export const saveMatch = (match: SavedMatch) => save('practice', match);
export const forgetMatch = () => save('practice', null);

export function unfinishedMatch(): SavedMatch | null {
  const match = savedMatch();
  return match && !match.over ? match : null;
}

export function beginLocalMatch(setup: MatchSetup, level: Level): SavedMatch {
  const match = { setup, level, seed: randomHex(SEED_BYTES), plays: [[]], over: false };
  saveMatch(match);
  return match;
}
