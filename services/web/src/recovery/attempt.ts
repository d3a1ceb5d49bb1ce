/** Spending a code so that a lost answer costs nothing, even if the page is loaded again. */
import { isRefusal, isTransient, type Refusal } from '../api/http';
import { previewReset, resetPassword } from '../api/recovery';
import type { PreviewResetResponse } from '../api/schema';
import { randomHex } from '../app/random';
import { load, save } from '../app/storage';

const KEY = 'reset-attempt';

interface Attempt {
  id: string;
  /** Tells this code from another, and is too little to stand for it. */
  codeEnd: string;
  owner: PreviewResetResponse;
}

export interface Outcome {
  token: string;
  recovery_code?: string | null;
  /** The code worked, but its account is banned. */
  banned?: Refusal;
}

const endOf = (code: string) => code.trim().slice(-4).toUpperCase();

function unanswered(code: string): Attempt | undefined {
  const attempt = load<Attempt>(KEY);
  return attempt?.codeEnd === endOf(code) ? attempt : undefined;
}

export const ownerOf = async (code: string) => unanswered(code)?.owner ?? previewReset(code);

export async function spend(
  code: string,
  owner: PreviewResetResponse,
  new_password: string,
): Promise<Outcome> {
  const attempt = unanswered(code) ?? { id: randomHex(16), codeEnd: endOf(code), owner };
  save(KEY, attempt);
  const outcome: Outcome = await resetPassword({
    code,
    new_password,
    request_id: attempt.id,
  }).catch((error) => {
    // The code is spent, and the token lets a banned player read why.
    if (isRefusal(error, 'account_banned')) return { ...(error.problem as Outcome), banned: error };
    if (!isTransient(error) && !isRefusal(error, 'rate_limited')) save(KEY, null);
    throw error;
  });
  save(KEY, null);
  return outcome;
}
