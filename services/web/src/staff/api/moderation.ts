import type { QueryOf } from '../../api/http';
import type { Decision, FlagDecision } from '../../api/schema';
import { ask } from './calls';

export type ReviewStatus = NonNullable<QueryOf<'/v1/staff/reviews'>['status']>;

export async function fetchReviews(status: ReviewStatus, cursor?: string) {
  const { reviews, next } = await ask('GET', '/v1/staff/reviews', { query: { status, cursor } });
  return { items: reviews, next };
}

export async function fetchReviewsAbout(id: string, cursor?: string) {
  const { reviews, next } = await ask('GET', '/v1/staff/players/{id}/reviews', {
    path: { id },
    query: { cursor, limit: 10 },
  });
  return { items: reviews, next };
}

export async function fetchFlags(filter: QueryOf<'/v1/staff/flags'>, cursor?: string) {
  const { flags, next } = await ask('GET', '/v1/staff/flags', { query: { ...filter, cursor } });
  return { items: flags, next };
}

export const decideReview = (id: string, decision: Decision) =>
  ask('POST', '/v1/staff/reviews/{id}/decision', { path: { id }, body: { decision } });
export const fetchFlag = (id: string) => ask('GET', '/v1/staff/flags/{id}', { path: { id } });
export const decideFlag = (id: string, decision: FlagDecision['decision'], note: string) =>
  ask('POST', '/v1/staff/flags/{id}/decision', { path: { id }, body: { decision, note } });
