import type { Dispute } from '../../api/schema';
import { ask, download } from './calls';

export const MAX_TEXT_LENGTH = 2000;

export async function fetchDisputes(status: Dispute['status'], cursor?: string) {
  const { disputes, next } = await ask('GET', '/v1/staff/disputes', { query: { status, cursor } });
  return { items: disputes, next };
}

export async function fetchMatches(accountId: string, cursor?: string) {
  const { matches, next } = await ask('GET', '/v1/staff/matches', {
    query: { query: accountId, cursor, limit: 10 },
  });
  return { items: matches, next };
}

export const answerDispute = (id: string, answer: string, replace: boolean) =>
  ask('POST', '/v1/staff/disputes/{id}/answer', { path: { id }, body: { answer, replace } });
export const search = (words: string) =>
  ask('GET', '/v1/staff/matches', { query: { query: words, limit: 1 } });
export const fetchCase = (id: string) => ask('GET', '/v1/staff/matches/{id}', { path: { id } });
export const fetchSeatView = (id: string, position: number, seat: number) =>
  ask('GET', '/v1/staff/matches/{id}/view', { path: { id }, query: { position, seat } });
export const exportCase = (id: string) =>
  download(`pisti-case-${id}.json`, '/v1/staff/matches/{id}/export', { path: { id } });
export const refund = (id: string, account_id: string, amount: number) =>
  ask('POST', '/v1/staff/matches/{id}/refunds', { path: { id }, body: { account_id, amount } });
export const voidMatch = (id: string, reason: string, despite_refunds: boolean) =>
  ask('POST', '/v1/staff/matches/{id}/void', { path: { id }, body: { reason, despite_refunds } });
