<!-- The host's way to start a room's match, or what the others are waiting for. -->
<script lang="ts">
  import { startRoom, takeOverRoom } from '../api/matchmaking';
  import type { Room } from '../api/schema';
  import { settings } from '../app/settings.svelte';
  import { LEVELS } from '../bots/levels';
  import { words } from '../i18n/words';
  import { RULE_SETS } from '../rules/rulesets';
  import Action from '../ui/Action.svelte';
  import Choice from '../ui/Choice.svelte';
  import Confirm from '../ui/Confirm.svelte';
  import { text } from './text';

  const { room, act }: { room: Room; act: (action: () => Promise<Room>) => Promise<void> } =
    $props();
  const t = $derived(text());
  const w = $derived(words());
  const isFull = $derived(room.seats.every(Boolean));
  const away = $derived(
    room.seats.flatMap((member, seat) =>
      member?.away && seat !== room.seat ? [member.name ?? w.formerPlayer] : [],
    ),
  );
  let isAsking = $state(false);

  const start = () => act(() => startRoom(room.code, isFull ? undefined : settings.level));
  const startOrAsk = async () => (away.length ? (isAsking = true) : start());
</script>

{#if room.seat !== room.host_seat}
  {const isHostAway = $derived(room.seats[room.host_seat]?.away)}
  <p role="status">{isHostAway ? t.hostIsAway : t.waitingForHost}</p>
  {#if isHostAway}
    <Action run={() => act(() => takeOverRoom(room.code))}>{t.takeOver}</Action>
  {/if}
{:else if isFull}
  <Action kind="primary" run={startOrAsk}>{t.start}</Action>
{:else if RULE_SETS[room.rules].botsFillOnlineSeats}
  <Choice
    legend={t.botLevel}
    options={LEVELS}
    label={(level) => w.levels[level]}
    bind:value={settings.level}
  />
  <Action kind="primary" run={startOrAsk}>{t.startWithBots}</Action>
{:else}
  <p>{t.waitingForSeats}</p>
{/if}

{#if isAsking}
  <Confirm
    title={t.startNow}
    action={t.startAnyway}
    submit={start}
    onclose={() => (isAsking = false)}
  >
    <p>{away.length ? t.startWhileAway(away.join(', ')) : t.allAreBack}</p>
  </Confirm>
{/if}
