import { expect, test } from 'vitest';
import { minorsAge } from '../../src/account/minors';

// Already 4 March in Istanbul.
const NOW = new Date('2026-03-03T21:30:00Z');

test.each([
  ['2008-03-04', null],
  ['2008-03-05', 17],
  ['2020-03-04', 6],
  ['2020-03-05', null],
  ['2031-01-01', null],
  ['', null],
])('a guest is asked first about %j only if the server would close the account', (born, age) => {
  expect(minorsAge(born, 18, NOW)).toBe(age);
});
