import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { activated, installed } from '../../src/push/catching-up';
import type { WorkerScope } from '../../src/push/handlers';

beforeEach(() => {
  const names = new Set<string>();
  vi.stubGlobal('caches', { has: names.has.bind(names), open: names.add.bind(names) });
});

afterEach(() => vi.unstubAllGlobals());

/** A release arrives while these pages are open. Gives whether it pushed in, and what it reloaded. */
async function release(paths: string[], { isFirst = false } = {}) {
  const reloaded: string[] = [];
  const navigate = async (url: string) => reloaded.push(new URL(url).pathname);
  const windows = paths.map((path) => ({ url: `https://pisti.test${path}`, navigate }));
  const skipWaiting = vi.fn();
  const scope = {
    registration: { active: isFirst ? null : {} },
    clients: { matchAll: async () => windows },
    skipWaiting,
  } as unknown as WorkerScope;
  await installed(scope);
  await activated(scope);
  return [skipWaiting.mock.calls.length > 0, reloaded];
}

test.each(['/s/abc/2/17', '/watch/r/ABC', '/players/Can', '/tournaments/t1/join/abc'])(
  'a release that lacks %s gives way, and only that page is loaded again',
  async (path) => expect(await release(['/t/1', path])).toEqual([true, [path]]),
);

test('a release that has every open screen is left alone', async () => {
  expect(await release(['/t/1', '/support', '/tournaments/t1', '/staff'])).toEqual([false, []]);
});

test.each([true, false])('a release that has the new screens keeps them', async (isFirst) => {
  const first = await release(isFirst ? ['/s/abc'] : [], { isFirst });
  expect(first).toEqual([false, []]);
  expect(await release(['/s/abc'])).toEqual([false, []]);
});
