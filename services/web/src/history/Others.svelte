<!-- The other players of a past match, to challenge, report or block. -->
<script lang="ts">
  import type { PastMatch } from '../api/schema';
  import ChallengeButton from '../challenges/ChallengeButton.svelte';
  import PlayerActions from '../table/talk/PlayerActions.svelte';
  import Panel from '../ui/Panel.svelte';
  import { text } from './text';

  const { match }: { match: PastMatch } = $props();
  const others = $derived(
    match.seats.flatMap(({ name }, seat) => (name && seat !== match.seat ? { name, seat } : [])),
  );
</script>

{#if others.length}
  <Panel title={text().others}>
    {#each others as { name, seat } (`${match.table_id} ${seat}`)}
      <div>
        <h3>{name}</h3>
        <div class="row">
          <ChallengeButton
            {name}
            met={{ table_id: match.table_id, seat, at_ms: match.ended_at_ms }}
          />
        </div>
        <PlayerActions tableId={match.table_id} {seat} {name} />
      </div>
    {/each}
  </Panel>
{/if}

<style>
  h3 {
    margin-bottom: 0.4rem;
    font: inherit;
    font-weight: 600;
    overflow-wrap: anywhere;
  }
</style>
