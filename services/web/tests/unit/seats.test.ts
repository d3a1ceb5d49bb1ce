import { expect, test } from 'vitest';
import { settings } from '../../src/app/settings.svelte';
import { nameOf } from '../../src/table/seats';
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
