import { createDecipheriv, createECDH, hkdfSync, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import type { Page } from '@playwright/test';
import { chromiumPath } from '../chromium.js';
import { Account } from './account';
import { firstAdmin } from './club';
import { expect, freshName, test } from './fixtures';

// The headless shell has no notifications.
test.use({
  launchOptions: {
    executablePath: chromiumPath(),
    args: ['--disable-gpu', '--disable-background-networking'],
  },
});

/** A push service on loopback, with the keys of its one browser. It keeps what it decrypts. */
async function pushService() {
  const [pair, auth] = [createECDH('prime256v1'), randomBytes(16)];
  const p256dh = pair.generateKeys();
  const derive = (secret: Buffer, salt: Buffer, length: number, label: string, ...more: Buffer[]) =>
    Buffer.from(
      hkdfSync('sha256', secret, salt, Buffer.concat([Buffer.from(`${label}\0`), ...more]), length),
    );
  const received: string[] = [];
  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    const [salt, sender] = [body.subarray(0, 16), body.subarray(21, 86)];
    const secret = derive(pair.computeSecret(sender), auth, 32, 'WebPush: info', p256dh, sender);
    const key = derive(secret, salt, 16, 'Content-Encoding: aes128gcm');
    const nonce = derive(secret, salt, 12, 'Content-Encoding: nonce');
    const plain = createDecipheriv('aes-128-gcm', key, nonce).update(body.subarray(86, -16));
    received.push(plain.subarray(0, -1).toString());
    response.writeHead(201).end();
  })
    .listen(0, '127.0.0.1')
    .unref();
  await once(server, 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const keys = { p256dh: p256dh.toString('base64url'), auth: auth.toString('base64url') };
  return { host, keys, received };
}

/** Runs in the page, so that the browser never turns to its maker's push service. */
function subscribeAt({ host, keys }: { host: string; keys: object }) {
  const current = () => {
    const { endpoint, key } = JSON.parse(localStorage.subscription ?? '{}');
    if (!endpoint) return null;
    return {
      endpoint,
      options: { applicationServerKey: new Uint8Array(key).buffer },
      toJSON: () => ({ endpoint, keys }),
      unsubscribe: async () => delete localStorage.subscription,
    };
  };
  Object.assign(PushManager.prototype, {
    getSubscription: async () => current(),
    async subscribe({ applicationServerKey }: { applicationServerKey: Uint8Array }) {
      const endpoint = `http://${host}/${Math.random()}`;
      localStorage.subscription = JSON.stringify({ endpoint, key: [...applicationServerKey] });
      return current();
    },
  });
}

async function deliver(page: Page, origin: string, data: string) {
  const tools = await page.context().newCDPSession(page);
  const registered = new Promise<string>((resolve) =>
    tools.on('ServiceWorker.workerRegistrationUpdated', ({ registrations: [first] }) => {
      if (first) resolve(first.registrationId);
    }),
  );
  await tools.send('ServiceWorker.enable');
  const registrationId = await registered;
  await tools.send('ServiceWorker.deliverPushMessage', { origin, registrationId, data });
}

test('an entrant takes up the offer, and is called in their language until another signs in', async ({
  arrive,
  ownServer,
}) => {
  const { received, ...service } = await pushService();
  await ownServer.start({ PISTI_PUSH_HOSTS: service.host });
  const [admin, url] = [await firstAdmin(ownServer), ownServer.url];
  const [ada, can] = [await new Account(url).signUp('Ada'), await new Account(url).signUp('Can')];
  const { tournament_id: id } = await admin.post('/staff/tournaments', {
    key: 'kupa',
    name: freshName('Kupa'),
    format: 'knockout',
    starts_at_ms: Date.now() + 3_600_000,
  });
  const me = await arrive({
    ...ada.at('/rules'),
    baseURL: url,
    serviceWorkers: 'allow',
    permissions: ['notifications'],
  });
  const { page } = me;
  await page.addInitScript(subscribeAt, service);
  const sorts = async () => (await ada.get('/me/push')).subscription?.sorts;

  await page.goto(`/tournaments/${id}`);
  await me.button('Enter').click();
  await expect(me.button('No, thanks')).toBeVisible();
  await me.expectAccessible();
  await me.button('Notify me').click();
  await expect(me.text('This device will be notified.')).toBeVisible();
  await me.button('Settings').click();
  await expect(page.getByLabel('A tournament calls me')).toBeChecked();
  await page.getByLabel('A table is found for me').press('Space');
  // The device saves its choice only once the server has answered.
  await page.waitForFunction(() => localStorage['pisti.push'].includes('table'));
  await expect.poll(sorts).toEqual(['tournament', 'table']);
  await me.expectAccessible();
  await page.getByText('Türkçe').click();

  // As if the server had lost it: the next start mends that.
  await page.request.delete('/v1/me/push', { headers: { Authorization: `Bearer ${ada.token}` } });
  await page.reload();
  await expect.poll(sorts).toEqual(['tournament', 'table']);

  await page.goto('about:blank');
  await ada.post('/queue', { players: 2, rules: 'classic' });
  await expect.poll(() => received.length).toBe(1);
  await deliver(page, url, received[0]!);
  const worker = page.context().serviceWorkers()[0]!;
  const shown = () =>
    worker.evaluate(`registration.getNotifications().then((all) => all.map((it) => it.title))`);
  await expect.poll(shown).toEqual(['Masan hazır']);

  await page.goto('/rules');
  await worker.evaluate(`registration.getNotifications().then(([notification]) => {
    const tap = new NotificationEvent('notificationclick', { notification });
    dispatchEvent(Object.assign(tap, { waitUntil() {} }));
  })`);
  await expect(page).toHaveURL(`/t/${(await ada.get('/queue')).table_id}`);
  await expect.poll(shown).toEqual([]);

  await page.evaluate((token) => (localStorage['pisti.token'] = JSON.stringify(token)), can.token);
  await page.goto('/settings');
  await expect.poll(sorts).toBeUndefined();
  await expect(page.getByLabel('Masam bulunduğunda')).not.toBeChecked();
  expect(await page.evaluate(() => localStorage.subscription)).toBeUndefined();

  await page.addInitScript(() => {
    Reflect.deleteProperty(window, 'PushManager');
    Object.defineProperties(navigator, { standalone: {}, maxTouchPoints: { value: 5 } });
  });
  await page.reload();
  await expect(me.text('Ana Ekrana Ekle')).toBeVisible();
});
