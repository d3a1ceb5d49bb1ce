import { call } from './http';
import type { ReadNotices } from './schema';

export const fetchNotices = (cursor?: string) =>
  call('GET', '/v1/me/notices', { query: { cursor } });
export const readNotices = (body: ReadNotices) => call('POST', '/v1/me/notices/read', { body });
