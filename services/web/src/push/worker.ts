/** Built on its own as /push-worker.js, which the generated service worker imports. */
import { open, renew, show, type Message, type WorkerScope } from './handlers';

interface WorkerEvent {
  data: { json(): Message };
  notification: Notification;
  waitUntil(work: Promise<void>): void;
}

declare const self: WorkerScope & {
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

self.addEventListener('push', (event) => event.waitUntil(show(self, event.data.json())));
self.addEventListener('pushsubscriptionchange', (event) => event.waitUntil(renew(self)));
self.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(open(self, event.notification.data));
});
