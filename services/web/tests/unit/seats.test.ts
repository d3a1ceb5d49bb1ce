import { expect, test } from 'vitest';
import { settings } from '../../src/app/settings.svelte';
import { nameOf, shortSideNames } from '../../src/table/seats';
import type { SeatState } from '../../src/table/state';

test('only the viewer is called You, whoever else has no name', () => {
  settings.language = 'en';
  const seats = [{}, { deleted: true }, {}, { name: 'Nur' }];
  const table = { seat: 0, players: 4, rules: 'classic', seats } as unknown as SeatState;

  expect(seats.map((_, seat) => nameOf(table, seat))).toEqual([
    'You',
    'Former player',
    'Player 3',
    'Nur',
  ]);
});

test.each([
  [['Abdurrahman_Çağlayan', 'Nur'], true, ['You', 'Nur']],
  [['Nur', 'Abdurrahman_Çağlayan'], true, ['You', 'Opponent']],
  [['Nur', 'Ece'], false, ['Nur', 'Ece']],
  [['Abdurrahman_Çağlayan', 'Nur'], false, ['Us', 'Them']],
  [['Nur', 'Ece', 'Can', 'Efe'], true, ['Us', 'Them']],
])('the score bar has no name that it would cut: %j, own seat %s', (names, isOwn, shown) => {
  settings.language = 'en';
  const seats = names.map((name) => ({ name }));
  const table = { seat: 0, players: seats.length, rules: 'classic', seats } as SeatState;
  expect(shortSideNames(table, isOwn)).toEqual(shown);
});
