/**
 * A kept release opens every address, also those of screens that only a later one has. It now lets
 * the later one in from its "not found" page. Older releases do not, so their successor steps in.
 */
import type { AppWindow, WorkerScope } from './handlers';

const UNKNOWN_TO_OLDER =
  /^\/(s|shared|watch|players|puzzles|account\/profile|tournaments\/(new|[^/]+\/join))(\/|$)/;
/** An empty cache. It exists once a release that needs no such help has taken over. */
const MARK = 'pisti-caught-up';

async function lostWindows({ clients }: WorkerScope): Promise<AppWindow[]> {
  if (await caches.has(MARK)) return [];
  // To a worker that is still installing, every window is uncontrolled.
  const all = await clients.matchAll({ type: 'window', includeUncontrolled: true });
  return all.filter(({ url }) => UNKNOWN_TO_OLDER.test(new URL(url).pathname));
}

export async function installed(scope: WorkerScope): Promise<void> {
  // A first worker's windows came from the network.
  if (!scope.registration.active) await caches.open(MARK);
  else if ((await lostWindows(scope)).length) void scope.skipWaiting();
}

export async function activated(scope: WorkerScope): Promise<void> {
  const lost = await lostWindows(scope);
  await caches.open(MARK);
  // Not awaited, since no page loads until the activation is over.
  for (const window of lost) window.navigate(window.url).catch(() => {});
}
