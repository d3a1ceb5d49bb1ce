import { afterEach, expect, test, vi } from 'vitest';
import { remember, remembered } from '../../src/bulletin/last-maintenance';

const HOUR = 3_600_000;
const UPGRADE = { text_tr: 'Yeni sürüm', text_en: 'Upgrading', since_ms: 0, until_ms: HOUR };

afterEach(() => vi.useRealTimers());

test('maintenance is remembered for six hours, and its expected end until that has passed', () => {
  vi.useFakeTimers({ now: 0 });
  remember(UPGRADE);

  expect(remembered(HOUR - 1)).toEqual(UPGRADE);
  expect(remembered(HOUR)).toEqual({ ...UPGRADE, until_ms: null });
  expect(remembered(6 * HOUR)).toBeNull();
});

test('a long maintenance is remembered to its expected end, unless it is heard to be over', () => {
  vi.useFakeTimers({ now: 0 });
  remember({ ...UPGRADE, until_ms: 24 * HOUR });
  expect(remembered(23 * HOUR)).toMatchObject({ text_en: 'Upgrading' });

  remember(null);
  expect(remembered(1)).toBeNull();
});
