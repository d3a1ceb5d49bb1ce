/** One tap from the lobby to the people who wait. */
import { isRefusal } from '../../api/http';
import { openRoomToAll } from '../../api/lobby';
import { joinQueue, joinRoom, leaveQueue } from '../../api/matchmaking';
import type { OpenRoom, WaitingQueue } from '../../api/schema';
import { router } from '../../app/router.svelte';
import { settings } from '../../app/settings.svelte';
import { refresh } from '../../line/live.svelte';
import { wasLedFrom } from '../following.svelte';
import { pathTo, seat } from '../seating';

/** If none of them will sit with bots, a ticket that does would be taken off to play without them. */
export const wantsNoBots = (queue: WaitingQueue) => queue.people_only === queue.waiting;

async function giveUpTicket(): Promise<void> {
  await leaveQueue().catch((error) => {
    // A table may have come first, and the next request is then led to it.
    if (!isRefusal(error, 'not_queued')) throw error;
  });
}

export const sitInQueue = (queue: WaitingQueue, hasTicket: boolean) =>
  seat(async () => {
    const here = router.path;
    if (hasTicket) await giveUpTicket();
    const people_only = settings.peopleOnly || wantsNoBots(queue);
    const answer = await joinQueue({ players: queue.players, rules: queue.rules, people_only });
    if (wasLedFrom(here)) return null;
    void refresh('queue', answer);
    return pathTo(answer) ?? '/queue';
  });

export const sitInRoom = (room: OpenRoom, hasTicket: boolean) =>
  seat(async () => {
    if (hasTicket) await giveUpTicket();
    return (await joinRoom(room.code)).path;
  });

export const hostOpenRoom = () =>
  seat(async () => {
    const { players, rules, target } = settings;
    return (await openRoomToAll({ players, rules, target })).path;
  });
