/** This device's subscription. The page and the service worker both keep it up. */
import type { NewPushSubscription } from '../api/schema';

export type Sort = NewPushSubscription['sorts'][number];

/** What the worker must know with no page open. It cannot read localStorage, so this is cached. */
export interface Device {
  token: string;
  language: 'tr' | 'en';
  publicKey: string;
  sorts: Sort[];
  /** The one that the server was last given. */
  endpoint?: string;
}

const CACHE = 'pisti-push';
const ENTRY = '/push-device';
const TIMEOUT_MS = 15_000;

export async function recall(): Promise<Device | undefined> {
  return (await caches.match(ENTRY, { cacheName: CACHE }))?.json();
}

export async function remember(device: Device): Promise<void> {
  await (await caches.open(CACHE)).put(ENTRY, new Response(JSON.stringify(device)));
}

export const forget = () => caches.delete(CACHE);

function bytesOf(base64url: string): Uint8Array<ArrayBuffer> {
  const raw = atob(base64url.replaceAll('-', '+').replaceAll('_', '/'));
  return Uint8Array.from(raw, (letter) => letter.charCodeAt(0));
}

/** The browser's subscription, made afresh if it has none, a dead one or one for another key. */
export async function subscriptionFor(manager: PushManager, publicKey: string, dead?: string) {
  const applicationServerKey = bytesOf(publicKey);
  const existing = await manager.getSubscription();
  const itsKey = new Uint8Array(existing?.options.applicationServerKey ?? new ArrayBuffer(0));
  const hasTheKey = itsKey.join() === applicationServerKey.join();
  if (existing && hasTheKey && existing.endpoint !== dead) return existing;
  await existing?.unsubscribe();
  return manager.subscribe({ userVisibleOnly: true, applicationServerKey });
}

export const describe = (subscription: PushSubscription, sorts: Sort[]) =>
  ({ ...subscription.toJSON(), sorts }) as NewPushSubscription;

/** Speaks for the session that subscribed, which the page may have left behind. */
export const tellServer = ({ token }: Device, method: 'PUT' | 'DELETE', body?: object) =>
  fetch('/v1/me/push', {
    method,
    headers: { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
