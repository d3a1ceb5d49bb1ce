<script lang="ts">
  import { admission } from '../account/admission.svelte';
  import { session } from '../account/session.svelte';
  import * as api from '../api/matchmaking';
  import type { Room } from '../api/schema';
  import { notices } from '../app/notices.svelte';
  import { poll } from '../app/poll';
  import { router } from '../app/router.svelte';
  import { settings } from '../app/settings.svelte';
  import { LEVELS } from '../bots/levels';
  import InviteFriends from '../friends/InviteFriends.svelte';
  import { sentenceFor } from '../i18n/refusals';
  import { describeSetup, words } from '../i18n/words';
  import { RULE_SETS } from '../rules/rulesets';
  import Choice from '../ui/Choice.svelte';
  import Page from '../ui/Page.svelte';
  import ShareLink from '../ui/ShareLink.svelte';
  import { followAfterwards } from './following';
  import { roomCodeIn } from './room-code';
  import RoomSeats from './RoomSeats.svelte';
  import { text } from './text';

  const props: { code: string } = $props();
  const code = $derived(roomCodeIn(props.code) || '-');
  const t = $derived(text());
  const w = $derived(words());
  let room = $state.raw<Room>();
  let problem = $state.raw<unknown>();

  function show(answer: Room | undefined) {
    room = answer ?? room;
    if (answer?.table_id) router.go(`/t/${answer.table_id}`, { replace: true });
  }

  const act = (action: () => Promise<Room>) => admission.run(action).then(show, notices.refuse);
  const sit = (seat?: number) => act(() => api.joinRoom(code, seat));
  const leave = () => api.leaveRoom(code).then(() => router.go('/'), notices.refuse);

  $effect(followAfterwards);
  $effect(() => {
    problem = undefined;
    if (session.token)
      return poll(
        () => api.fetchRoom(code),
        show,
        (error) => (problem = error),
      );
  });
  void import('../table/OnlineTable.svelte').catch(() => {});
</script>

<Page title="{t.room} {code}">
  {#if !session.token}
    <p>{t.invited}</p>
    <button class="button primary" onclick={() => sit()}>{t.join}</button>
  {:else if problem}
    <p class="problem" role="alert">{sentenceFor(problem)}</p>
    <a class="button" href="/">{w.toLobby}</a>
  {:else if room}
    <p class="muted">{describeSetup(room)}</p>
    <RoomSeats {room} onsit={sit} onswap={(seats) => act(() => api.swapSeats(code, seats))} />
    {#if room.seat === null}
      <button class="button primary" onclick={() => sit()}>{t.join}</button>
    {:else}
      <ShareLink path={room.path} label={t.link} />
      {#if room.seat !== room.host_seat}
        <p>{t.waitingForHost}</p>
      {:else if room.seats.every(Boolean)}
        <button class="button primary" onclick={() => act(() => api.startRoom(code))}>
          {t.start}
        </button>
      {:else if RULE_SETS[room.rules].botsFillOnlineSeats}
        <Choice
          legend={t.botLevel}
          options={LEVELS}
          label={(level) => w.levels[level]}
          bind:value={settings.level}
        />
        <button
          class="button primary"
          onclick={() => act(() => api.startRoom(code, settings.level))}
        >
          {t.startWithBots}
        </button>
      {:else}
        <p>{t.waitingForSeats}</p>
      {/if}
      {#if !room.seats.every(Boolean)}<InviteFriends {room} />{/if}
      <button class="button quiet" onclick={leave}>{t.leaveRoom}</button>
    {/if}
  {:else}
    <p>{w.loading}</p>
  {/if}
</Page>
