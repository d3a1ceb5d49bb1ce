import { expect, test } from 'vitest';
import type { Tournament } from '../../src/api/schema';
import { settings } from '../../src/app/settings.svelte';
import { endOf, entriesLost } from '../../src/protection/entries';
import { costOfLeaving } from '../../src/tournaments/call-text';

settings.language = 'en';

const lounge = {
  status: 'playing',
  mode: 'lounge',
  stake: 500,
  repeat_opponent: false,
  tournament_id: null,
} as const;

test('leaving a staked match costs the match, Sultan Points and the stake', () => {
  expect(costOfLeaving(lounge)).toMatch(/your loss.*Sultan Points.*stake of 500 chips/);
});

test.each([
  { status: 'starting' },
  { mode: 'private', stake: 0 },
  { repeat_opponent: true, stake: 0 },
] as const)('leaving costs no chips and no Sultan Points with %o', (change) => {
  expect(costOfLeaving({ ...lounge, ...change })).not.toMatch(/stake|Sultan/);
});

test.each([
  ['knockout', 'upcoming', 0.5, true],
  ['knockout', 'upcoming', 1, false],
  ['knockout', 'check_in', 0.01, true],
  ['knockout', 'running', -1, false],
  ['points', 'running', -1, true],
  ['points', 'finished', -1, false],
])(
  'a day’s break and a %s that is %s, starting in %d days: lost is %s',
  (format, status, days, lost) => {
    const entered = { status, terms: { format, starts_at_ms: days * 86_400_000 } } as Tournament;
    expect(entriesLost([entered], endOf(0, 1, 'day'))).toEqual(lost ? [entered] : []);
  },
);
