import { svelte } from '@sveltejs/vite-plugin-svelte';
import { build, type Plugin, type Rolldown } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { defineConfig } from 'vitest/config';

// Vite's own target begins at Safari 16.4, and would write media queries that 16.0 cannot read.
const target = ['chrome111', 'edge111', 'firefox121', 'safari16', 'ios16'];
const PUSH_WORKER = 'push-worker.js';

/** A service worker can import only a plain script, so this one shares no chunk with the app. */
const pushWorker: Plugin = {
  name: 'push-worker',
  async generateBundle() {
    const [built] = (await build({
      configFile: false,
      publicDir: false,
      logLevel: 'warn',
      build: {
        target,
        write: false,
        lib: { entry: 'src/push/worker.ts', formats: ['iife'], name: 'push' },
      },
    })) as Rolldown.RolldownOutput[];
    this.emitFile({ type: 'asset', fileName: PUSH_WORKER, source: built!.output[0].code });
  },
};

export default defineConfig({
  plugins: [
    svelte(),
    pushWorker,
    VitePWA({
      registerType: 'prompt',
      injectRegister: false,
      manifest: {
        name: 'Pişti',
        short_name: 'Pişti',
        description: 'Kahvehanenin kâğıt oyunu. The card game of the Turkish coffee house.',
        lang: 'tr',
        display: 'standalone',
        theme_color: '#24160f',
        background_color: '#24160f',
        icons: [
          { src: '/icon-192.png', sizes: '192x192', type: 'image/png' },
          { src: '/icon-512.png', sizes: '512x512', type: 'image/png' },
          { src: '/icon-512.png', sizes: '512x512', type: 'image/png', purpose: 'maskable' },
        ],
      },
      workbox: {
        globPatterns: ['**/*.{html,js,css,svg,woff2,bin}'],
        navigateFallbackDenylist: [/^\/(v1|staff|healthz|readyz|metrics)\b/, /\.\w+$/],
        clientsClaim: true,
        importScripts: [PUSH_WORKER],
      },
    }),
  ],
  build: {
    target,
    outDir: '../pisti_gateway/static',
    emptyOutDir: true,
    license: { fileName: 'licences.txt' },
    // The Content-Security-Policy admits no inlined font, and inlined cards would swell the script.
    assetsInlineLimit: 0,
    // On a slow machine this report would be most of what `make run` prints.
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
  server: {
    // Hard's weights are those that the server uses.
    fs: { allow: ['.', '../../libs/pisti_strategy/weights'] },
    proxy: { '/v1': { target: process.env.PISTI_URL ?? 'http://127.0.0.1:8000', ws: true } },
  },
  test: { include: ['tests/unit/**/*.test.ts'], testTimeout: 120_000, hookTimeout: 120_000 },
});
