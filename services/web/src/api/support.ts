import { call } from './http';

export const writeToSupport = (text: string) =>
  call('POST', '/v1/support-requests', { body: { text } });

export async function fetchSupportRequests(cursor?: string) {
  const query = { cursor, limit: 10 };
  const { requests, next } = await call('GET', '/v1/support-requests', { query });
  return { items: requests, next };
}
