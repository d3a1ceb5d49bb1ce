import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { recall, remember, subscriptionFor, type Device } from '../../src/push/device';
import { open, renew, show, type AppWindow, type WorkerScope } from '../../src/push/handlers';

const DEVICE: Device = { token: 'ada', language: 'en', publicKey: 'AQID', sorts: ['table'] };
const FOUND = { kind: 'table', path: '/t/1', tag: 'table', at_ms: 1 };

const subscriptionAt = (endpoint: string, key = [1, 2, 3]) => ({
  endpoint,
  options: { applicationServerKey: new Uint8Array(key).buffer },
  toJSON: () => ({ endpoint }),
  unsubscribe: vi.fn(),
});

const windowAt = (path: string, { focused = false, answers = true } = {}) => ({
  url: `https://pisti.test${path}`,
  focused,
  focus: vi.fn(async () => {}),
  navigate: vi.fn(),
  postMessage: (_: object, [port]: MessagePort[]) => answers && port!.postMessage('done'),
});

function browser(windows: AppWindow[] = [], existing?: object) {
  const shown: { title: string; close: () => void }[] = [];
  const pushManager = {
    getSubscription: async () => existing ?? null,
    subscribe: vi.fn(async () => subscriptionAt('new')),
  };
  const clients = { matchAll: async () => windows, openWindow: vi.fn() };
  const registration = {
    pushManager,
    getNotifications: async () => shown,
    showNotification: (title: string, options: object) =>
      shown.push({ title, ...options, close: vi.fn() }),
  };
  return { scope: { registration, clients } as unknown as WorkerScope, shown, clients };
}

beforeEach(() => {
  let kept: Response | undefined;
  vi.stubGlobal('caches', {
    match: async () => kept?.clone(),
    open: async () => ({ put: async (_: string, value: Response) => (kept = value) }),
  });
});

afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

test('a push that comes twice buzzes once, and a new one with its tag buzzes again', async () => {
  await remember(DEVICE);
  const { scope, shown } = browser();
  for (const at_ms of [1, 1, 2]) await show(scope, { ...FOUND, at_ms });
  expect(shown).toMatchObject([{ renotify: true }, { renotify: false }, { renotify: true }]);
});

test('a kind from a newer server still shows something', async () => {
  await remember(DEVICE);
  const { scope, shown } = browser();
  await show(scope, { ...FOUND, kind: 'constructor' });
  expect(shown).toMatchObject([{ title: 'Pişti', body: 'There is news for you.' }]);
});

test('such a push bears the operator’s name', async () => {
  await remember(DEVICE);
  const { scope, shown } = browser();
  await show({ ...scope, siteName: 'Moda' }, { ...FOUND, kind: 'newer' });
  expect(shown).toMatchObject([{ title: 'Moda' }]);
});

test('a player who is looking at the app gets no notification, or in Safari a passing one', async () => {
  const { scope, shown } = browser([windowAt('/queue', { focused: true })]);
  await remember(DEVICE);
  await show(scope, FOUND);
  expect(shown).toEqual([]);

  await remember({ ...DEVICE, endpoint: 'https://web.push.apple.com/a' });
  await show(scope, FOUND);
  expect(shown).toMatchObject([{ silent: true }]);
  expect(shown[0]!.close).toHaveBeenCalled();
});

test('a device that has left its account shows nothing, and ends its subscription', async () => {
  const old = subscriptionAt('old');
  const { scope, shown } = browser([], old);
  await show(scope, FOUND);
  expect(shown).toEqual([]);
  expect(old.unsubscribe).toHaveBeenCalled();
});

test('a tap opens the app if only the staff console is open', async () => {
  const { scope, clients } = browser([windowAt('/staff/cases')]);
  await open(scope, FOUND);
  expect(clients.openWindow).toHaveBeenCalledWith('/t/1');
});

test('a tap prefers the window that is already there, and does not reload it', async () => {
  const [elsewhere, there] = [windowAt('/'), windowAt('/t/1')];
  await open(browser([elsewhere, there]).scope, FOUND);
  expect([elsewhere.focus, there.focus, there.navigate].map((it) => it.mock.calls.length)).toEqual([
    0, 1, 0,
  ]);
});

test('a window that does not answer a tap is loaded afresh at the page', async () => {
  vi.useFakeTimers();
  const old = windowAt('/', { answers: false });
  await Promise.all([open(browser([old]).scope, FOUND), vi.advanceTimersByTimeAsync(2000)]);
  expect(old.navigate).toHaveBeenCalledWith('/t/1');
});

test('a subscription that the browser drops is made again, and the server is told', async () => {
  const fetch = vi.fn(async (_: string, request: RequestInit) => new Response(request.body));
  vi.stubGlobal('fetch', fetch);
  await remember({ ...DEVICE, endpoint: 'old' });

  await renew(browser().scope);

  expect(fetch.mock.calls[0]![1]).toMatchObject({
    method: 'PUT',
    headers: { Authorization: 'Bearer ada' },
    body: '{"endpoint":"new","sorts":["table"]}',
  });
  expect((await recall())?.endpoint).toBe('new');
});

test('a subscription is kept, unless it is dead or the server has another key', async () => {
  const { pushManager } = browser([], subscriptionAt('old')).scope.registration;
  expect((await subscriptionFor(pushManager, 'AQID')).endpoint).toBe('old');
  expect((await subscriptionFor(pushManager, 'AQID', 'old')).endpoint).toBe('new');
  expect((await subscriptionFor(pushManager, '-_8')).endpoint).toBe('new');
});
