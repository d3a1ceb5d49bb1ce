import { call } from './http';
import type { ReadNotices } from './schema';

export const fetchNotices = (cursor?: string) =>
  call('GET', '/v1/me/notices', { query: { cursor } });
export const readNotices = (body: ReadNotices) => call('POST', '/v1/me/notices/read', { body });

export async function fetchStaffMessages(cursor?: string) {
  const { messages, next } = await call('GET', '/v1/me/staff-messages', { query: { cursor } });
  return { items: messages, next };
}
