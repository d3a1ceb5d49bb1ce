/** Sending and answering a challenge. One that is accepted ends at its table. */
import { acceptChallenge, dismissChallenge, sendChallenge } from '../api/challenges';
import { isRefusal } from '../api/http';
import type { Challenge, NewChallenge } from '../api/schema';
import { refresh } from '../line/live.svelte';
import { following } from '../lobby/following.svelte';
import { seat } from '../lobby/seating';

async function tableOf(asking: Promise<Challenge>): Promise<string | null> {
  const { table_id } = await asking.finally(() => void refresh('challenges'));
  // The player may be in another app when the answer comes.
  if (!table_id) following.isWaiting = true;
  return table_id && `/t/${table_id}`;
}

export const send = (challenge: NewChallenge) => seat(() => tableOf(sendChallenge(challenge)));

export const accept = ({ challenge_id }: Challenge) =>
  seat(() => tableOf(acceptChallenge(challenge_id)));

/** Declines it, or withdraws it. */
export async function dismiss({ challenge_id }: Challenge): Promise<void> {
  await dismissChallenge(challenge_id).catch((error) => {
    if (!isRefusal(error, 'challenge_not_found')) throw error;
  });
  await refresh('challenges');
}
