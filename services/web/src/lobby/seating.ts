/** The ways to a table. Each ends on the screen where the player now belongs. */
import { admission } from '../account/admission.svelte';
import { session } from '../account/session.svelte';
import { isRefusal } from '../api/http';
import * as matchmaking from '../api/matchmaking';
import type { QueueChoice, Whereabouts } from '../api/schema';
import { notices } from '../app/notices.svelte';
import { router } from '../app/router.svelte';
import { settings } from '../app/settings.svelte';
import { line } from '../line/line';
import { refresh } from '../line/live.svelte';
import { pastPractice, question } from '../offline/question.svelte';
import { beginLocalMatch, forgetMatch, unfinishedMatch } from '../offline/saved-match';
import { RULE_SETS, type MatchSetup } from '../rules/rulesets';
import { following, wasLedFrom } from './following.svelte';
import { text } from './text';

const chosenSetup = (): MatchSetup => ({
  players: settings.players,
  rules: settings.rules,
  target: settings.target,
});

export function pathTo({ table_id, room_code, ticket }: Whereabouts): string | null {
  if (table_id) return `/t/${table_id}`;
  if (room_code) return `/r/${room_code}`;
  return ticket ? '/queue' : null;
}

let busy = false;

export async function seat(
  find: () => Promise<string | null>,
  { replace = false } = {},
): Promise<void> {
  if (busy) return;
  busy = true;
  const here = router.path;
  try {
    const path = await admission
      .run(() => pastPractice(find))
      .catch(async (error) => {
        notices.refuse(error);
        const elsewhere = isRefusal(error, 'already_seated', 'already_queued', 'already_in_room');
        return elsewhere ? matchmaking.fetchWhereabouts().then(pathTo, () => null) : null;
      });
    if (!path || wasLedFrom(here)) return;
    following.isWaiting = true;
    void refresh('queue');
    router.go(path, { replace });
  } finally {
    busy = false;
  }
}

/** One who will wait for people is offered any rule set, which shortens the wait. */
export const choosesToWait = () =>
  settings.peopleOnly || !RULE_SETS[settings.rules].botsFillOnlineSeats;

/** Joins the queue of Quick Play, or of a lounge. */
export function quickPlay(
  {
    players,
    rules,
    lounge,
    people_only = settings.peopleOnly,
    any_rules = !lounge && settings.anyRules && choosesToWait(),
  }: Omit<QueueChoice, 'target'> = chosenSetup(),
  { replace = false } = {},
): Promise<void> {
  const ticket = { players, rules, lounge: lounge || undefined, people_only, any_rules };
  async function join() {
    const here = router.path;
    const answer = await matchmaking.joinQueue(ticket);
    if (wasLedFrom(here)) return null;
    void refresh('queue', answer);
    return pathTo(answer) ?? '/queue';
  }
  return seat(join, { replace });
}

export const openRoom = () => seat(async () => (await matchmaking.openRoom(chosenSetup())).path);

/** Opens a room, or uses the one that the player is in, and does something with it on the way. */
export const openRoomAnd = (use: (code: string) => Promise<void>) =>
  seat(async () => {
    const { room_code } = await matchmaking.fetchWhereabouts();
    const code = room_code ?? (await matchmaking.openRoom(chosenSetup())).code;
    await use(code).catch(notices.refuse);
    return `/r/${code}`;
  });

export const joinRoom = (code: string) => seat(async () => (await matchmaking.joinRoom(code)).path);

/** On the server for a player who is signed in and can reach it; otherwise on this device. */
export async function practise(): Promise<void> {
  if (unfinishedMatch()) {
    const choice = await question.ask();
    if (choice === 'resume') router.go('/practice');
    if (choice !== 'end') return;
    forgetMatch();
  }
  const onThisDevice = () => {
    beginLocalMatch(chosenSetup(), settings.level);
    return '/practice';
  };
  // A practice on the server would need the player's place in the queue.
  const isQueued = (line.view('queue').value as Whereabouts | undefined)?.ticket;
  if (!session.token || !navigator.onLine || isQueued) return router.go(onThisDevice());
  await seat(async () => {
    try {
      return `/t/${(await matchmaking.startPractice(chosenSetup(), settings.level)).table_id}`;
    } catch (error) {
      if (!isRefusal(error, 'offline', 'unavailable', 'maintenance')) throw error;
      const t = text();
      notices.say(isRefusal(error, 'maintenance') ? t.playingInMaintenance : t.playingOffline);
      return onThisDevice();
    }
  });
}
