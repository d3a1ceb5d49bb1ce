/** What an ID token leads to, given who is signed in here and what the trip was for. */
import { session } from '../account/session.svelte';
import { signOut } from '../api/accounts';
import { isRefusal } from '../api/http';
import { link, signInAgain, signInByProvider } from '../api/provider';
import type { Token } from '../api/schema';
import type { Errand } from './trip';

export type Arrival =
  | { step: 'done' | 'confirmed' }
  | { step: 'first visit'; needsInvite: boolean }
  /** A full account is to be linked, which takes its password. */
  | { step: 'link' }
  /** A guest's provider account has another player already. */
  | { step: 'leave guest' };

export async function arrive(id_token: string, purpose: Errand['purpose']): Promise<Arrival> {
  if (session.token && purpose === 'confirm') return confirm(id_token);
  if (session.token && !session.isGuest) return { step: purpose === 'link' ? 'link' : 'done' };
  try {
    if (session.token) session.show(await link({ id_token }));
    else await enter(id_token);
    return { step: 'done' };
  } catch (error) {
    if (isRefusal(error, 'provider_account_taken')) return { step: 'leave guest' };
    if (!isRefusal(error, 'registration_needed')) throw error;
    return { step: 'first visit', needsInvite: !!error.problem.missing?.includes('invite_code') };
  }
}

export async function enter(id_token: string): Promise<void> {
  // A banned account's token must not take the place of a guest's, which is their only way in.
  const entry = signInByProvider({ id_token });
  await session.begin(await (session.token ? entry : evenIfBanned(entry)));
}

async function confirm(id_token: string): Promise<Arrival> {
  const entry = await evenIfBanned(signInAgain(id_token));
  const endOld = () => signOut().then(() => true);
  // The new session is good whether or not the old one could be ended.
  await session.leaveBy(endOld, () => {}).catch(() => {});
  await session.begin(entry);
  return { step: 'confirmed' };
}

const evenIfBanned = (entry: Promise<Token>) =>
  entry.catch((error) => {
    const token = isRefusal(error, 'account_banned') && error.problem.token;
    if (!token) throw error;
    return { token };
  });

/** The name that the provider has for the player, if it could be one here. It is only a hint. */
export function suggestedName(idToken: string): string {
  try {
    const payload = atob(idToken.split('.')[1]!.replaceAll('-', '+').replaceAll('_', '/'));
    const bytes = Uint8Array.from(payload, (sign) => sign.charCodeAt(0));
    const { preferred_username: name } = JSON.parse(new TextDecoder().decode(bytes));
    return typeof name === 'string' && /^[\p{L}\d_]{2,32}$/u.test(name) ? name : '';
  } catch {
    return '';
  }
}
