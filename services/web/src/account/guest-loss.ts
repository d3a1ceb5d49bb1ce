/** A guest's token may be their only way in, so nothing takes its place unasked. */
import { text } from './entry-text';
import { session } from './session.svelte';

/** Also while the server has not said whose the token is. */
export const mayLoseGuest = (enteredId: string): boolean =>
  session.isGuest !== false && session.me?.account_id !== enteredId;

export function whatIsLost(): string {
  if (session.me) return text().guestIsLost(session.me.username);
  return session.ban ? text().bannedGuestIsLost : text().mayBeLost;
}
