/** The player's choice of pushes on this device. Once loaded, it keeps the subscription true to it. */
import { untrack } from 'svelte';
import { session } from '../account/session.svelte';
import { Refusal } from '../api/http';
import * as api from '../api/push';
import { router } from '../app/router.svelte';
import { settings } from '../app/settings.svelte';
import { load, save } from '../app/storage';
import * as device from './device';
import type { Sort } from './device';
import { text } from './text';

/** It outlives a sign-out, so that the same account is called again when it is back. */
interface Choice {
  accountId: string;
  sorts: Sort[];
}

export type Obstacle = 'needsInstalling' | 'unsupported' | 'refused' | 'off';

// With no network, or with workers blocked, a browser may never answer.
const PATIENCE_MS = 20_000;

function browserObstacle(): Obstacle | undefined {
  if ('serviceWorker' in navigator && 'PushManager' in window && 'Notification' in window)
    return Notification.permission === 'denied' ? 'refused' : undefined;
  // Only iPhones and iPads have `standalone`, and it is false outside an installed app.
  const isTab = 'standalone' in navigator && !navigator.standalone && navigator.maxTouchPoints;
  return isTab && isSecureContext ? 'needsInstalling' : 'unsupported';
}

async function browserSubscription(publicKey: string, dead?: string): Promise<PushSubscription> {
  try {
    return await Promise.race([
      navigator.serviceWorker.ready.then((it) =>
        device.subscriptionFor(it.pushManager, publicKey, dead),
      ),
      new Promise<never>((_, reject) => setTimeout(reject, PATIENCE_MS)),
    ]);
  } catch {
    throw new Refusal({ code: 'unavailable' }, text().failed);
  }
}

class Push {
  /** What this device is called for. With no saved choice, it is unknown until a check. */
  sorts = $state.raw<Sort[]>();
  obstacle = $state(browserObstacle());
  #turns: Promise<unknown> = Promise.resolve();
  #checkedToken: string | null = null;

  /** Asks the server, and mends the subscription if either side has lost or changed it. */
  check = (): Promise<void> =>
    this.#inTurn(async () => {
      this.obstacle = browserObstacle();
      const choice = load<Choice>('push');
      const isOwn = choice?.accountId === session.me?.account_id;
      if (!session.me) return;
      if (this.obstacle) return choice ? this.#end() : undefined;
      await this.#bringAbout(choice && isOwn ? choice.sorts : []);
    });

  /** Call it straight from a tap, as only then will a browser ask for permission. */
  async choose(sorts: Sort[]): Promise<void> {
    const [before, accountId] = [this.sorts, session.me?.account_id];
    const asking = sorts.length ? Notification.requestPermission() : undefined;
    this.sorts = sorts;
    try {
      await asking;
      await this.#inTurn(async () => {
        this.obstacle = browserObstacle();
        // Switching off needs no network.
        await (sorts.length ? this.#bringAbout(sorts) : this.#end());
        save('push', this.sorts?.length ? { accountId, sorts: this.sorts } : null);
      });
    } catch (error) {
      this.sorts = before;
      throw error;
    }
  }

  /** Run in an effect. It makes one request when the app starts, and none at a table. */
  follow = (): void => {
    const [{ token }, { language }] = [session, settings];
    const accountId = session.me?.account_id;
    const isSeated = router.path.startsWith('/t/');
    const choice = load<Choice>('push');
    if (!accountId) [this.#checkedToken, this.sorts] = [null, undefined];
    if (!choice) return;
    untrack(() => {
      const isAnother = accountId && accountId !== choice.accountId;
      if (isAnother) save('push', null);
      if (isAnother || !token) return void this.#inTurn(() => this.#end()).catch(() => {});
      this.#inTurn(async () => {
        const known = await device.recall();
        if (known && known.language !== language) await device.remember({ ...known, language });
      }).catch(() => {});
      if (accountId) this.sorts ??= choice.sorts;
      if (!accountId || isSeated || this.#checkedToken === token) return;
      this.#checkedToken = token;
      this.check().catch(() => {});
    });
  };

  async #bringAbout(sorts: Sort[]): Promise<void> {
    const token = (this.#checkedToken = session.token)!;
    const { public_key: publicKey, subscription: held } = await api.fetchPush();
    if (!publicKey) return void (this.obstacle = 'off');
    if (!sorts.length || Notification.permission !== 'granted') return this.#end();
    const known = await device.recall();
    // The server drops an endpoint that its push service calls dead, which a browser may not know.
    const dead = held ? undefined : known?.endpoint;
    const subscription = await browserSubscription(publicKey, dead);
    const { endpoint } = subscription;
    const isHeld =
      known?.endpoint === endpoint && held?.sorts.toSorted().join() === sorts.toSorted().join();
    if (!isHeld) await api.subscribe(device.describe(subscription, sorts));
    await device.remember({ token, language: settings.language, publicKey, sorts, endpoint });
    this.sorts = sorts;
  }

  /** Any one step is enough to silence the device, so a failed one is no matter. */
  async #end(): Promise<void> {
    this.sorts = [];
    const known = await device.recall();
    if (!known) return;
    await device.forget();
    const registration = await navigator.serviceWorker.getRegistration();
    for (const shown of (await registration?.getNotifications()) ?? []) shown.close();
    await Promise.allSettled([
      registration?.pushManager.getSubscription().then((it) => it?.unsubscribe()),
      // A session that has ended took its subscription along.
      session.token && device.tellServer(known, 'DELETE'),
    ]);
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#turns.then(work);
    this.#turns = done.catch(() => {});
    return done;
  }
}

export const push = new Push();

$effect.root(() => {
  $effect(push.follow);
});

navigator.serviceWorker?.addEventListener('message', ({ data, ports }) => {
  if (data?.type !== 'open') return;
  ports[0]?.postMessage('done');
  if (data.path !== router.path) router.go(data.path);
});
