<!-- A round robin once it is drawn: its table and its matches. -->
<script lang="ts">
  import type { Tournament } from '../../api/schema';
  import { Live } from '../../line/live.svelte';
  import Loaded from '../../ui/Loaded.svelte';
  import Places from '../Places.svelte';
  import CrossTable from './CrossTable.svelte';
  import Rounds from './Rounds.svelte';

  const { tournament }: { tournament: Tournament } = $props();
  const id = $derived(tournament.tournament_id);
  const crossTable = new Live('cross_table', () => id);
</script>

<Loaded from={crossTable}>
  {#snippet children(table)}
    {#if table.sides.length}
      <CrossTable {table} players={tournament.terms.players} />
      <Rounds {table} {tournament} changed={crossTable.set} />
    {:else}
      <Places {tournament} />
    {/if}
  {/snippet}
</Loaded>
