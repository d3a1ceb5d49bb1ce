/** The practice match on this device. A seed and the plays are all of it, so any release can resume it. */
import { randomHex } from '../app/random';
import { load, save } from '../app/storage';
import type { Level } from '../bots/levels';
import type { Card } from '../rules/cards';
import type { MatchSetup } from '../rules/rulesets';

const SEED_BYTES = 32;
const FINISHED_KEPT = 5;

export interface SavedMatch {
  setup: MatchSetup;
  level: Level;
  seed: string;
  /** By hand, for every hand dealt. */
  plays: Card[][];
  over: boolean;
}

export const savedMatch = () => load<SavedMatch>('practice');
export const forgetMatch = () => save('practice', null);

/** Newest first. They outlast a rematch, so that they can be searched for puzzles. */
export const finishedMatches = () => load<SavedMatch[]>('finished') ?? [];

export function saveMatch(match: SavedMatch): void {
  save('practice', match);
  if (!match.over) return;
  const others = finishedMatches().filter(({ seed }) => seed !== match.seed);
  save('finished', [match, ...others].slice(0, FINISHED_KEPT));
}

export function unfinishedMatch(): SavedMatch | null {
  const match = savedMatch();
  return match && !match.over ? match : null;
}

export function beginLocalMatch(setup: MatchSetup, level: Level): SavedMatch {
  const match = { setup, level, seed: randomHex(SEED_BYTES), plays: [[]], over: false };
  saveMatch(match);
  return match;
}
