import { expect, test } from 'vitest';
import { nameIn, pathOf } from '../../src/players/path';
import { lineThrough, plot, ticksFor, within } from '../../src/players/sp-chart';
import { avatarOf } from '../../src/ui/avatars';

const march = (...pairs: [number, number][]) =>
  pairs.map(([day, sp]) => ({ day: `2026-03-${String(day).padStart(2, '0')}`, sp }));

test('SP hold still until today, and a period begins with what they were then', () => {
  const history = march([1, 0], [2, 40], [18, 25]);
  expect(within(history, '2026-03-20')).toEqual(march([1, 0], [2, 40], [18, 25], [20, 25]));
  expect(within(history, '2026-03-20', 7)).toEqual(march([13, 40], [18, 25], [20, 25]));
  expect(within(history, '2026-03-30', 7)).toEqual(march([23, 25], [30, 25]));
});

test('a device whose clock is behind loses no day', () => {
  expect(within(march([1, 0], [2, 40]), '2020-01-01', 7)).toEqual(march([1, 0], [2, 40]));
});

test('the line is level between days of play', () => {
  const { points } = plot(march([1, 0], [2, 20], [5, 10]));
  expect(lineThrough(points)).toBe('M0 100H0L25 0H75L100 50');
});

test('the scale is of round numbers, also for SP that never moved', () => {
  expect(ticksFor([0, 0])).toEqual([0, 5, 10, 15, 20]);
  expect(ticksFor([1234, 1502])).toEqual([1200, 1300, 1400, 1500, 1600]);
});

test('a Turkish name survives its address, and a broken address throws nothing', () => {
  expect(nameIn(pathOf('Işık_Çağrı').split('/')[2]!)).toBe('Işık_Çağrı');
  expect(nameIn('%E0%')).toBe('%E0%');
});

test('an avatar that this release lacks gives way to the one of the name', () => {
  expect(avatarOf('Ada', 'captain')).toBe('captain');
  expect(avatarOf('Ada', 'of_next_year')).toBe(avatarOf('Ada', null));
});
