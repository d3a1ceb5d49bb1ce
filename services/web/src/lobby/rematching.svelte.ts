/** Answering a rematch, from the result or from any other screen. */
import { SvelteSet } from 'svelte/reactivity';
import { admission } from '../account/admission.svelte';
import { isRefusal } from '../api/http';
import { acceptRematch, declineRematch } from '../api/matchmaking';
import { router } from '../app/router.svelte';
import type { Live } from '../line/live.svelte';
import { following, wasLedFrom } from './following.svelte';

/** The tables whose result is on screen, where it shows the rematch itself. */
export const onResult = new SvelteSet<string>();
/** The tables whose rematch this player has turned down, and need not be told so. */
export const turnedDown = new SvelteSet<string>();

export async function accept(tableId: string, rematch: Live<'rematch'>): Promise<void> {
  const here = router.path;
  try {
    const answer = await admission.run(() => acceptRematch(tableId));
    if (!answer || wasLedFrom(here)) return;
    following.arrive(tableId);
    following.isWaiting = true;
    if (answer.table_id)
      router.go(`/t/${answer.table_id}`, { replace: router.path === `/t/${tableId}` });
    else rematch.set(answer);
  } catch (error) {
    if (!isRefusal(error, 'rematch_unavailable')) throw error;
    await rematch.reload();
  }
}

export async function decline(tableId: string, rematch: Live<'rematch'>): Promise<void> {
  turnedDown.add(tableId);
  try {
    rematch.set(await declineRematch(tableId));
  } catch (error) {
    turnedDown.delete(tableId);
    throw error;
  }
}
