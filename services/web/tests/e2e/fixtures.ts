import {
  test as base,
  expect,
  type BrowserContext,
  type BrowserContextOptions,
} from '@playwright/test';
import type { Settings } from '../../src/app/settings.svelte';
import { Server } from '../server.js';
import { Player } from './player';

interface Arrival extends BrowserContextOptions {
  path?: string;
  settings?: Partial<Settings>;
}

interface Fixtures {
  /** Opens the app in a browser of its own. Any script error or policy violation fails the test. */
  arrive: (arrival?: Arrival) => Promise<Player>;
  /** A server that the test starts itself, and may kill. */
  ownServer: Server;
}

export const test = base.extend<Fixtures, { serverUrl: string }>({
  serverUrl: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      if (process.env.PISTI_URL) return use(process.env.PISTI_URL);
      const server = new Server();
      await server.start();
      await use(server.url);
      await server.dispose();
    },
    { scope: 'worker', timeout: 120_000 },
  ],

  // eslint-disable-next-line no-empty-pattern
  ownServer: async ({}, use) => {
    const server = new Server();
    await use(server);
    await server.dispose();
  },

  arrive: async ({ browser, serverUrl }, use) => {
    const contexts: BrowserContext[] = [];
    const faults: string[] = [];
    await use(async ({ path = '/', settings, ...options } = {}) => {
      const context = await browser.newContext({
        baseURL: serverUrl,
        viewport: { width: 360, height: 740 },
        locale: 'en-GB',
        serviceWorkers: 'block',
        reducedMotion: 'reduce',
        ...options,
      });
      contexts.push(context);
      context.on('weberror', (error) => faults.push(String(error.error().stack)));
      context.on(
        'console',
        (message) =>
          message.text().includes('Content Security Policy') && faults.push(message.text()),
      );
      await context.addInitScript(
        (chosen) => {
          // As on a plain-http address.
          Reflect.deleteProperty(Crypto.prototype, 'subtle');
          Reflect.deleteProperty(Crypto.prototype, 'randomUUID');
          if (window.origin !== 'null') localStorage['pisti.settings'] ??= JSON.stringify(chosen);
        },
        { pace: 'instant', sound: false, ...settings },
      );
      const page = await context.newPage();
      await page.goto(path);
      return new Player(page);
    });
    for (const context of contexts) await context.close();
    expect(faults).toEqual([]);
  },
});

/** A name that no earlier run against the same server has taken. */
export const freshName = (stem: string) => `${stem}_${Math.random().toString(36).slice(2, 8)}`;

export { expect };
