import type { QueryOf } from '../../api/http';
import { ask } from './calls';

export async function fetchSupportRequests(query: QueryOf<'/v1/staff/support-requests'>) {
  const { requests, next } = await ask('GET', '/v1/staff/support-requests', { query });
  return { items: requests, next };
}

export const answerSupportRequest = (id: string, answer: string, replace: boolean) =>
  ask('POST', '/v1/staff/support-requests/{id}/answer', {
    path: { id },
    body: { answer, replace },
  });
