// Measures the built client on `pisti up`: the size of the first load, and how soon a tap shows.
import { gzipSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import { chromiumPath } from '../chromium.js';
import { Server } from '../server.js';

const CPU_SLOWDOWN = 4;
const CARDS = 20;
const FINGER_DOWN_MS = 80;

/** What the screen needs, and what follows it for the cards of notices and calls. */
async function firstLoad(context, url, token = null) {
  const page = await context.newPage();
  await page.addInitScript((kept) => (localStorage['pisti.token'] = JSON.stringify(kept)), token);
  const requests = [];
  page.on('request', (request) => /\.(js|css)$/.test(request.url()) && requests.push(request));
  await page.goto(url);
  await page.locator('main').waitFor();
  await page.waitForLoadState('networkidle');
  const sizes = await Promise.all(
    requests.map(async (one) => gzipSync(await (await one.response()).body()).length),
  );
  await page.close();
  const calls = requests.findIndex((one) => one.url().includes('/Calls-'));
  const later = calls < 0 ? [] : sizes.splice(calls);
  const kilobytes = (some) => (some.reduce((sum, size) => sum + size, 0) / 1000).toFixed(1);
  return `${kilobytes(sizes)} kB gzipped, and ${kilobytes(later)} kB once it shows`;
}

async function post(path, body, token) {
  const headers = { 'Content-Type': 'application/json', Authorization: `Bearer ${token}` };
  const sent = { method: 'POST', headers, body: JSON.stringify(body) };
  return (await fetch(`${server.url}/v1${path}`, sent)).json();
}

/** From the finger's lifting to the end of the main thread's work on the next frame. */
async function tapTimes(context, url, slowdown) {
  const page = await context.newPage();
  await page.addInitScript(() => localStorage.clear());
  await page.goto(`${url}/practice`);
  await page.evaluate(() => {
    globalThis.taps = [];
    addEventListener('pointerup', () => console.timeStamp('lifted'), { capture: true });
    // Ahead of the app's own listeners, so that work which they put off until after the frame is left out.
    addEventListener(
      'click',
      ({ timeStamp }) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => {
          console.timeStamp('shown');
          globalThis.taps.push(performance.now() - timeStamp);
        };
        requestAnimationFrame(() => port2.postMessage(null));
      },
      { capture: true },
    );
  });
  const devTools = await context.newCDPSession(page);
  await devTools.send('Emulation.setCPUThrottlingRate', { rate: slowdown });
  const card = page.locator('button[aria-disabled=false]').first();
  for (let tap = 0; tap < 2 * CARDS; tap++) {
    await card.waitFor();
    // Lets the deal settle, as a player would.
    await page.waitForTimeout(tap % 8 ? 0 : 700);
    const { x, y, width, height } = await card.boundingBox();
    await devTools.send('Input.dispatchTouchEvent', {
      type: 'touchStart',
      touchPoints: [{ x: x + width / 3, y: y + height / 2 }],
    });
    await page.waitForTimeout(FINGER_DOWN_MS);
    await devTools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await page.waitForTimeout(400);
  }
  const taps = await page.evaluate(() => globalThis.taps);
  return { page, taps };
}

async function elapsed(context, url) {
  const { page, taps } = await tapTimes(context, url, CPU_SLOWDOWN);
  await page.close();
  return taps;
}

/** The same span in the main thread's CPU time, which other work on the machine disturbs far less. */
async function computed(context, url) {
  await browser.startTracing(undefined, { categories: ['devtools.timeline'] });
  const { page } = await tapTimes(context, url, 1);
  const { traceEvents } = JSON.parse((await browser.stopTracing()).toString());
  await page.close();
  const marks = (name) =>
    traceEvents.filter(({ args }) => args?.data?.message === name).map(({ tts }) => tts / 1000);
  const lifted = marks('lifted');
  return marks('shown').map((shown, tap) => (shown - lifted[tap]) * CPU_SLOWDOWN);
}

function summary(times) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.ceil(share * sorted.length) - 1].toFixed(0);
  return `median ${at(0.5)} ms, 90th percentile ${at(0.9)} ms, worst ${at(1)} ms`;
}

const server = new Server();
const browser = await chromium.launch({ executablePath: chromiumPath(), args: ['--disable-gpu'] });
try {
  await server.start();
  const context = await browser.newContext({
    viewport: { width: 360, height: 740 },
    hasTouch: true,
    serviceWorkers: 'block',
  });
  const { token } = await post('/guests', { adult: true, accept_terms: true });
  const { table_id } = await post('/practice', { players: 2, level: 'easy' }, token);
  for (const [name, path, signedIn] of [
    ['lobby', '/'],
    ['table on the device', '/learn'],
    ['online table', `/t/${table_id}`, token],
  ])
    console.log(
      `Script and style, ${name}: ${await firstLoad(context, server.url + path, signedIn)}`,
    );
  for (const [name, measure] of [
    [`CPU time × ${CPU_SLOWDOWN}`, computed],
    ['elapsed, throttled', elapsed],
  ]) {
    const times = await measure(context, server.url);
    for (const [turn, tap] of ['raises', 'plays'].entries())
      console.log(
        `Tap that ${tap} a card, ${name}: ${summary(times.filter((_, index) => index % 2 === turn))}`,
      );
  }
} finally {
  await browser.close();
  await server.dispose();
}
