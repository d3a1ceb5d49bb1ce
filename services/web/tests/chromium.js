import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
/** Chromium with no window around its pages, which makes a new page much cheaper. */
export const HEADLESS_SHELL = 'chromium-headless-shell';

/**
 * The system's own Chromium: Playwright's download is not needed.
 * @param {string[]} preferred Programs to look for first.
 */
export function chromiumPath(...preferred) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = [...preferred, ...NAMES]
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  const path = process.env.PISTI_CHROMIUM || onPath;
  if (!path) throw new Error('Chromium is not on PATH. Install it, or name it in PISTI_CHROMIUM.');
  return path;
}
