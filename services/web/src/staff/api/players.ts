import { ask } from './calls';

export const fetchStanding = (id: string) =>
  ask('GET', '/v1/staff/players', { query: { query: id } });

export async function fetchStatement(id: string, before?: number) {
  const { lines, next_before } = await ask('GET', '/v1/staff/players/{id}/statement', {
    path: { id },
    query: { before, limit: 10 },
  });
  return { items: lines, next: next_before };
}

export const fetchChatRecord = (id: string) =>
  ask('GET', '/v1/staff/players/{id}/chat', { path: { id } });
export const ban = (id: string, reason: string, hours?: number) =>
  ask('PUT', '/v1/staff/players/{id}/ban', { path: { id }, body: { reason, hours } });
export const liftBan = (id: string) =>
  ask('DELETE', '/v1/staff/players/{id}/ban', { path: { id } });
export const pardon = (id: string) =>
  ask('POST', '/v1/staff/players/{id}/pardon', { path: { id } });
export const setVip = (id: string, until_ms: number) =>
  ask('PUT', '/v1/staff/players/{id}/vip', { path: { id }, body: { until_ms } });
export const grant = (id: string, key: string, amount: number, note: string) =>
  ask('POST', '/v1/staff/players/{id}/grants', { path: { id }, body: { key, amount, note } });
