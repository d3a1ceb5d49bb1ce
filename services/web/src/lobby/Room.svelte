<script lang="ts">
  import { admission } from '../account/admission.svelte';
  import { session } from '../account/session.svelte';
  import { isRefusal, isTransient } from '../api/http';
  import * as api from '../api/matchmaking';
  import type { Room } from '../api/schema';
  import { notices } from '../app/notices.svelte';
  import { router } from '../app/router.svelte';
  import InviteFriends from '../friends/InviteFriends.svelte';
  import { explain, sentenceFor } from '../i18n/refusals';
  import { describeSetup, words } from '../i18n/words';
  import { Live, refresh } from '../line/live.svelte';
  import { pastPractice } from '../offline/question.svelte';
  import Action from '../ui/Action.svelte';
  import Page from '../ui/Page.svelte';
  import ShareLink from '../ui/ShareLink.svelte';
  import RoomOnlookers from '../watch/RoomOnlookers.svelte';
  import { text as watching } from '../watch/text';
  import { following } from './following.svelte';
  import RoomListing from './people/RoomListing.svelte';
  import { roomCodeIn } from './room-code';
  import RoomDoor from './RoomDoor.svelte';
  import RoomSeats from './RoomSeats.svelte';
  import RoomStart from './RoomStart.svelte';
  import { text } from './text';

  const props: { code: string } = $props();
  const code = $derived(roomCodeIn(props.code) || '-');
  const t = $derived(text());
  const w = $derived(words());
  const live = new Live('room', () => (session.token ? code : undefined));
  const room = $derived(live.value);
  const isMember = $derived(!!room && room.seat !== null);
  const isFull = $derived(room?.seats.every(Boolean));
  let isLeaving = $state(false);

  async function act(action: () => Promise<Room>) {
    const answer = await admission.run(action);
    if (!answer) return;
    live.set(answer);
    void refresh('queue');
  }

  async function sit(seat?: number) {
    const join = () => act(() => api.joinRoom(code, seat)).then(() => null);
    const practice = await pastPractice(join).catch(notices.refuse);
    if (practice) router.go(practice);
  }

  async function leave() {
    const here = router.path;
    isLeaving = true;
    try {
      await api.leaveRoom(code);
    } catch (error) {
      // An earlier try, whose answer was lost, may have worked.
      isLeaving = isRefusal(error, 'not_in_room', 'room_not_found');
      if (!isLeaving) throw error;
    }
    void refresh('queue');
    if (router.path === here) router.go('/');
  }

  $effect(() => {
    if (isMember) following.isWaiting = true;
    if (room?.table_id) router.go(`/t/${room.table_id}`, { replace: true });
  });
  void import('../table/OnlineTable.svelte').catch(() => {});
</script>

{#snippet wayToWatch({ allows_onlookers }: Room)}
  {#if allows_onlookers}<a class="button" href="/watch/r/{code}">{watching().watch}</a>{/if}
{/snippet}

<Page title="{room?.open_to_all ? t.roomForAll : t.room} {code}">
  {#if !session.token}
    <RoomDoor {code} onjoin={sit} />
  {:else if isLeaving && !isMember}
    <p role="status">{w.loading}</p>
  {:else if room && !isMember && (room.started || isFull)}
    <p class="problem" role="alert">
      {explain({ code: room.started ? 'room_started' : 'room_full' })}
    </p>
    {@render wayToWatch(room)}
    <a class="button" href="/">{w.toLobby}</a>
  {:else if room}
    {#if live.problem}
      <p class="problem" role="status">{sentenceFor(live.problem)} {w.stale}</p>
    {/if}
    <p class="muted">{describeSetup(room)}</p>
    <RoomSeats
      {room}
      onsit={sit}
      onswap={(seats) => act(() => api.swapSeats(code, seats))}
      onfree={(seat) => act(() => api.freeSeat(code, seat))}
    />
    {#if isMember}
      <ShareLink path={room.path} label={t.link} />
      <RoomListing {room} {act} />
      <RoomOnlookers {room} {act} />
      <RoomStart {room} {act} />
      {#if !isFull}<InviteFriends {room} oninvited={live.reload} />{/if}
      <Action kind="quiet" run={leave}>{t.leaveRoom}</Action>
    {:else}
      <Action kind="primary" run={sit}>{t.join}</Action>
      {#if room.allows_onlookers}<p class="muted">{watching().allowed}</p>{/if}
      {@render wayToWatch(room)}
    {/if}
  {:else if live.problem}
    <p class="problem" role="alert">{sentenceFor(live.problem)}</p>
    {#if isTransient(live.problem)}<Action run={live.reload}>{w.retry}</Action>{/if}
    <a class="button" href="/">{w.toLobby}</a>
  {:else}
    <p>{w.loading}</p>
  {/if}
</Page>
