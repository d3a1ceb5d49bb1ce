import type { MaintenanceOrder } from '../../api/schema';
import { ask } from './calls';

export async function fetchAnnouncements(cursor?: string) {
  const { announcements, next } = await ask('GET', '/v1/staff/announcements', {
    query: { cursor },
  });
  return { items: announcements, next };
}

export const announce = (key: string, order: MaintenanceOrder) =>
  ask('POST', '/v1/staff/announcements', { body: { key, ...order } });
export const withdrawAnnouncement = (id: string) =>
  ask('DELETE', '/v1/staff/announcements/{id}', { path: { id } });

export const fetchMaintenance = () => ask('GET', '/v1/staff/maintenance');
export const beginMaintenance = (body: MaintenanceOrder) =>
  ask('PUT', '/v1/staff/maintenance', { body });
export const endMaintenance = () => ask('DELETE', '/v1/staff/maintenance');

export async function fetchMessages(id: string, cursor?: string) {
  const { messages, next } = await ask('GET', '/v1/staff/players/{id}/messages', {
    path: { id },
    query: { cursor },
  });
  return { items: messages, next };
}

export const sendMessage = (id: string, key: string, text: string) =>
  ask('POST', '/v1/staff/players/{id}/messages', { path: { id }, body: { key, text } });
