import { expect, test } from 'vitest';
import type { Tournament, TournamentEntry } from '../../src/api/schema';
import { awaitsMatch, nextLookMs } from '../../src/calls/summons';

const entered = (
  status: Tournament['status'],
  entry: TournamentEntry['status'],
  format = 'knockout',
) => ({ status, terms: { format }, entry: { status: entry } }) as Tournament;

test.each([
  ['check_in', 'registered'],
  ['check_in', 'checked_in'],
  ['running', 'checked_in'],
  ['running', 'playing'],
] as const)('a knock-out that is %s is watched closely for one who is %s', (status, entry) => {
  expect(nextLookMs([entered(status, entry)])).toBe(3000);
});

test('no table is awaited by one who is out, or in a points tournament', () => {
  expect(awaitsMatch(entered('running', 'out'))).toBe(false);
  expect(awaitsMatch(entered('running', 'playing', 'points'))).toBe(false);
});
