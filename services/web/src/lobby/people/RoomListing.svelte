<!-- The host's switch that opens a room to all. Members are told while it is on. -->
<script lang="ts">
  import { setRoomListing } from '../../api/lobby';
  import type { Room } from '../../api/schema';
  import { notices } from '../../app/notices.svelte';
  import Toggle from '../../ui/Toggle.svelte';
  import { text } from './text';

  const { room, act }: { room: Room; act: (action: () => Promise<Room>) => Promise<void> } =
    $props();
  const t = $derived(text().listing);
  /** What the host last asked for, until all is answered. */
  let asked = $state<boolean>();
  let turn = Promise.resolve();

  function change(isOpen: boolean) {
    asked = isOpen;
    // One at a time, so that the last tap is the one that holds.
    const mine = turn
      .then(() => act(() => setRoomListing(room.code, isOpen)))
      .catch(notices.refuse)
      .then(() => void (turn === mine && (asked = undefined)));
    turn = mine;
  }
</script>

{#if room.seat === room.host_seat}
  <div>
    <Toggle bind:checked={() => asked ?? room.open_to_all, change}>{t.switch}</Toggle>
    <p class="muted" role="status">{room.open_to_all ? t.on : t.off}</p>
  </div>
{:else if room.open_to_all}
  <p class="muted" role="status"><strong>{t.switch}.</strong> {t.on}</p>
{/if}
