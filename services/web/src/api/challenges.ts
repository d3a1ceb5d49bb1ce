import { call } from './http';
import type { NewChallenge } from './schema';

// The player is asked before a practice is ended.
const KEEP = { keep_practice: true };

export const sendChallenge = (body: NewChallenge) =>
  call('POST', '/v1/challenges', { body: { ...body, ...KEEP } });
export const acceptChallenge = (challenge_id: string) =>
  call('POST', '/v1/challenges/{challenge_id}/accept', { path: { challenge_id }, body: KEEP });
export const dismissChallenge = (challenge_id: string) =>
  call('DELETE', '/v1/challenges/{challenge_id}', { path: { challenge_id } });
