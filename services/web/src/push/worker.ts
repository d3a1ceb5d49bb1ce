/** Built on its own as /push-worker.js, which the generated service worker imports. */
import { activated, installed } from './catching-up';
import { open, renew, show, type Message, type WorkerScope } from './handlers';

interface WorkerEvent {
  data: { json(): Message };
  notification: Notification;
  waitUntil(work: Promise<void>): void;
}

declare const self: WorkerScope & {
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

self.addEventListener('install', (event) => event.waitUntil(installed(self)));
self.addEventListener('activate', (event) => event.waitUntil(activated(self)));
self.addEventListener('push', (event) => event.waitUntil(show(self, event.data.json())));
self.addEventListener('pushsubscriptionchange', (event) => event.waitUntil(renew(self)));
self.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(open(self, event.notification.data));
});
