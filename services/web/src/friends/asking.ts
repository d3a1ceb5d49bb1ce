import { befriend } from '../api/friends';
import { isRefusal } from '../api/http';
import { notices } from '../app/notices.svelte';
import { text } from './text';

/** Sends a friend request, and says what came of it. */
export async function askToBeFriends(whom: Parameters<typeof befriend>[0]): Promise<void> {
  const { name, friend_id } = await befriend(whom);
  notices.say(friend_id ? text().nowFriends(name) : text().asked(name));
}

/** What the player wanted gone is gone, as after a first try whose answer was lost. */
export function unlessGone(error: unknown): void {
  if (!isRefusal(error, 'friend_not_found', 'friend_request_not_found')) throw error;
}
