<!-- The tournament entries, and the pairs, that a time away would cost. -->
<script lang="ts">
  import { words } from '../i18n/words';
  import { Live } from '../line/live.svelte';
  import { nameOf, timeOf } from '../tournaments/describe';
  import Loaded from '../ui/Loaded.svelte';
  import { entriesLost, seasonsMissed } from './entries';
  import { text } from './text';

  const { untilMs }: { untilMs: number } = $props();
  const t = $derived(text());
  const mine = new Live('my_tournaments');
</script>

<Loaded from={mine}>
  {#snippet children({ tournaments })}
    {const lost = $derived(entriesLost(tournaments, untilMs).toReversed())}
    {#if lost.length}
      <div class="problem">
        <p>{t.entriesGo(lost.length)}</p>
        <ul>
          {#each lost as one (one.tournament_id)}
            <li>
              <strong>{nameOf(one)}</strong> ({timeOf(one)}).
              {#if one.status === 'running'}{t.pointsGo}{/if}
              {#if one.entry?.partner}
                {t.pairEnds(one.entry.partner.name ?? words().formerPlayer)}
              {/if}
            </li>
          {/each}
        </ul>
      </div>
    {/if}
    {#each seasonsMissed(tournaments, untilMs) as one (one.tournament_id)}
      <p class="problem"><strong>{nameOf(one)}</strong>: {t.roundsGo}</p>
    {/each}
  {/snippet}
</Loaded>

<style>
  p {
    overflow-wrap: anywhere;
  }
  ul {
    margin: 0.25rem 0 0;
    padding-left: 1.1rem;
    overflow-wrap: anywhere;
  }
</style>
