/** Which table this tab has been taken to. Each tab has its own, and keeps it over a reload. */
import type { Whereabouts } from '../api/schema';
import { router } from '../app/router.svelte';

const KEY = 'pisti.last-table';

function recall(): string | null {
  try {
    return sessionStorage.getItem(KEY);
  } catch {
    return null;
  }
}

class Following {
  /** Empty for none, and null until a new tab has first heard where the player is. */
  lastTable = $state(recall());
  /** The player asked for a table in this tab, so it follows even while it is hidden. */
  isWaiting = false;
  /** The page has a way to the player's table of its own, so no card offers one. */
  isWayShown = $state(false);

  arrive(tableId: string): void {
    this.lastTable = tableId;
    if (tableId) this.isWaiting = false;
    try {
      sessionStorage.setItem(KEY, tableId);
    } catch {
      // Where storage is blocked, a reload leads to the table once more.
    }
  }
}

export const following = new Following();

/** The line can lead from `path` to a table before a request's answer comes, which is then stale. */
export const wasLedFrom = (path: string) => router.path !== path && router.path.startsWith('/t/');

/** The table whose clock runs for the player. A practice waits, for days if need be. */
export const runningTable = (where?: Whereabouts) =>
  where?.mode === 'practice' ? null : where?.table_id;
