<!-- The other queues in which somebody waits, so that two who wait apart can meet. -->
<script lang="ts">
  import type { Ticket, Whereabouts } from '../api/schema';
  import { Live } from '../line/live.svelte';
  import FreeSeats from '../lobby/people/FreeSeats.svelte';
  import { text } from './text';

  const { ticket, where }: { ticket: Ticket; where?: Whereabouts } = $props();
  const lobby = new Live('lobby');
  const queues = $derived(
    lobby.value?.queues.filter(
      ({ players, rules }) => ticket.lounge || players !== ticket.players || rules !== ticket.rules,
    ) ?? [],
  );
</script>

{#if queues.length && !lobby.problem}
  <h2>{text().elsewhere}</h2>
  <FreeSeats {queues} rooms={[]} unseenRooms={0} {where} />
{/if}
