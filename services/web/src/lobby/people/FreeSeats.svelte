<!-- The queues in which somebody waits, and the rooms that are open to all. -->
<script lang="ts">
  import { admission } from '../../account/admission.svelte';
  import type { OpenRoom, WaitingQueue, Whereabouts } from '../../api/schema';
  import { describeSetup } from '../../i18n/words';
  import Action from '../../ui/Action.svelte';
  import Badge from '../../ui/Badge.svelte';
  import List from '../../ui/List.svelte';
  import Portrait from '../../ui/Portrait.svelte';
  import Row from '../../ui/Row.svelte';
  import { sitInQueue, sitInRoom, wantsNoBots } from './joining';
  import SmallTable from './SmallTable.svelte';
  import { text } from './text';

  interface Props {
    queues: WaitingQueue[];
    rooms: OpenRoom[];
    /** How many are open, for a visitor, who is not shown them. */
    unseenRooms: number;
    where?: Whereabouts;
  }

  const FIRST_ROOMS = 4;

  const { queues, rooms, unseenRooms, where }: Props = $props();
  const t = $derived(text());
  const ticket = $derived(where?.ticket);
  const sit = $derived(ticket ? t.move : t.sit);
  let showsAll = $state(false);
  const shown = $derived(showsAll ? rooms : rooms.slice(0, FIRST_ROOMS));

  const isOwn = ({ players, rules }: WaitingQueue) =>
    !ticket?.lounge && ticket?.players === players && ticket.rules === rules;
</script>

<List>
  {#each queues as queue (`${queue.players} ${queue.rules}`)}
    {const setup = $derived(describeSetup(queue))}
    {const who = $derived(t.waiting(queue.waiting) + (wantsNoBots(queue) ? `, ${t.noBots}` : ''))}
    <Row title={setup} notes={[who]}>
      {#snippet leading()}<SmallTable seats={queue.players} taken={queue.waiting} />{/snippet}
      {#if isOwn(queue)}
        <Badge tone="brass">{t.youWait}</Badge>
      {:else}
        <Action kind="primary" label="{sit}: {setup}" run={() => sitInQueue(queue, !!ticket)}>
          {sit}
        </Action>
      {/if}
    </Row>
  {/each}
  {#each shown as room (room.code)}
    {const title = $derived(room.host_name ? t.roomOf(room.host_name) : t.openRoom)}
    <Row {title} notes={[describeSetup(room), t.free(room.players - room.seats_taken)]}>
      {#snippet leading()}
        <span class="host">
          <Portrait name={room.host_name} frame={room.host_frame} avatar={room.host_avatar} />
        </span>
      {/snippet}
      {#if room.code === where?.room_code}
        <Badge tone="brass">{t.yourRoom}</Badge>
      {:else}
        <Action kind="primary" label="{sit}: {title}" run={() => sitInRoom(room, !!ticket)}>
          {sit}
        </Action>
      {/if}
    </Row>
  {/each}
  {#if unseenRooms}
    <Row title={t.roomsOpen(unseenRooms)} notes={[t.comeIn]}>
      {#snippet leading()}<SmallTable seats={4} taken={2} />{/snippet}
      <Action run={() => admission.ask('account')}>{t.look}</Action>
    </Row>
  {/if}
</List>
{#if rooms.length > shown.length}
  <button class="button quiet" onclick={() => (showsAll = true)}>
    {t.showMore(rooms.length - shown.length)}
  </button>
{/if}

<style>
  .host {
    --portrait: 2.9rem;
    display: grid;
  }
</style>
