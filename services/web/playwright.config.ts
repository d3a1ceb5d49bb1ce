import { defineConfig } from '@playwright/test';
import { chromiumPath, HEADLESS_SHELL } from './tests/chromium.js';

export default defineConfig({
  testDir: 'tests/e2e',
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  // Generous, for a loaded machine: nothing here waits for a time-out to pass.
  timeout: 480_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  use: {
    actionTimeout: 60_000,
    launchOptions: {
      executablePath: chromiumPath(HEADLESS_SHELL),
      args: [
        // An emulated graphics card costs more than drawing on the CPU.
        '--disable-gpu',
        '--use-fake-device-for-media-stream',
        '--use-fake-ui-for-media-stream',
      ],
    },
  },
});
