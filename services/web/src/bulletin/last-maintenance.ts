/** The maintenance that this device last heard of. A stopped server cannot tell why it is away. */
import type { Bulletin } from '../api/schema';
import { load, save } from '../app/storage';

type Maintenance = Bulletin['maintenance'];

const KEY = 'last-maintenance';
// After that it is more likely over, and the player merely offline.
const TRUSTED_MS = 6 * 3_600_000;

export function remember(maintenance: Maintenance): void {
  save(KEY, maintenance && { maintenance, heardAtMs: Date.now() });
}

export function remembered(nowMs = Date.now()): Maintenance {
  const last = load<{ maintenance: Maintenance; heardAtMs: number }>(KEY);
  if (!last?.maintenance) return null;
  const untilMs = last.maintenance.until_ms;
  if (untilMs && nowMs < untilMs) return last.maintenance;
  return nowMs < last.heardAtMs + TRUSTED_MS ? { ...last.maintenance, until_ms: null } : null;
}
