/** What the service worker does about pushes. */
import { describe, recall, remember, subscriptionFor, tellServer } from './device';
import { wording } from './wording';

export interface Message {
  kind: string;
  path: string;
  tag: string;
  at_ms: number;
}

// TypeScript's own types for workers cannot be loaded beside those for pages.
export interface AppWindow {
  url: string;
  focused: boolean;
  focus(): Promise<unknown>;
  navigate(path: string): Promise<unknown>;
  postMessage(message: object, ports: MessagePort[]): void;
}

export interface WorkerScope {
  /** The gateway sets it at the top of the worker's script. */
  siteName?: string;
  registration: ServiceWorkerRegistration;
  skipWaiting(): Promise<void>;
  clients: {
    matchAll(which: object): Promise<AppWindow[]>;
    openWindow(path: string): Promise<unknown>;
  };
}

const ANSWER_MS = 2000;

const pathOf = (window: AppWindow) => new URL(window.url).pathname;

/** The one that was used last comes first. */
async function appWindows({ clients }: WorkerScope): Promise<AppWindow[]> {
  const all = await clients.matchAll({ type: 'window', includeUncontrolled: true });
  return all.filter((window) => !/^\/staff\b/.test(pathOf(window)));
}

export async function show(scope: WorkerScope, message: Message): Promise<void> {
  const { registration } = scope;
  const device = await recall();
  // Its player has signed out, or switched it off, while the network was away.
  if (!device)
    return void (await (await registration.pushManager.getSubscription())?.unsubscribe());

  // An app in front of the player tells them itself. But Safari ends a subscription whose pushes
  // show nothing, so there it is shown silently and taken away.
  const isWatching = (await appWindows(scope)).some((window) => window.focused);
  if (isWatching && !device.endpoint?.includes('.push.apple.com/')) return;

  const { kind, tag, at_ms } = message;
  const withTag = () => registration.getNotifications({ tag });
  const isRepeat = (await withTag()).some(({ data }) => data.at_ms === at_ms && data.kind === kind);
  const [title, body] = wording(kind, device.language, scope.siteName);
  const options = { body, tag, data: message, lang: device.language, icon: '/icon-192.png' };
  const buzz = isWatching ? { silent: true } : { renotify: !isRepeat };
  await registration.showNotification(title, { ...options, ...buzz });
  if (isWatching) for (const shown of await withTag()) shown.close();
}

/** An open app goes there by itself, which spares it a reload. */
function isLed(window: AppWindow, path: string): Promise<boolean> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(true);
    setTimeout(() => resolve(false), ANSWER_MS);
    window.postMessage({ type: 'open', path }, [port2]);
  });
}

export async function open(scope: WorkerScope, { path }: Message): Promise<void> {
  const windows = await appWindows(scope);
  const window = windows.find((one) => pathOf(one) === path) ?? windows[0];
  if (!window) return void (await scope.clients.openWindow(path));
  await window.focus().catch(() => {});
  if (!(await isLed(window, path))) await window.navigate(path);
}

/** The browser has replaced the subscription. If this fails, the app's next start mends it. */
export async function renew({ registration }: WorkerScope): Promise<void> {
  const device = await recall();
  if (!device) return;
  const subscription = await subscriptionFor(registration.pushManager, device.publicKey);
  const { ok } = await tellServer(device, 'PUT', describe(subscription, device.sorts));
  if (ok) await remember({ ...device, endpoint: subscription.endpoint });
}
