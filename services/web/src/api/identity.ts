import { call } from './http';

export async function fetchSessions(cursor?: string) {
  const { sessions, next } = await call('GET', '/v1/me/sessions', { query: { cursor } });
  return { items: sessions, next };
}

export const endSession = (session_id: string) =>
  call('DELETE', '/v1/me/sessions/{session_id}', { path: { session_id } });
export const endOtherSessions = () => call('DELETE', '/v1/me/sessions');
export const fetchRenaming = () => call('GET', '/v1/me/name');
export const rename = (username: string, password?: string) =>
  call('PUT', '/v1/me/name', { body: { username, password } });
