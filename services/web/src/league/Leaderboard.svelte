<script lang="ts">
  import { fetchLeaderboard } from '../api/league';
  import type { BoardRow } from '../api/schema';
  import { formatNumber } from '../i18n/bilingual';
  import { formatPlace } from '../i18n/formats';
  import { words } from '../i18n/words';
  import { Live } from '../line/live.svelte';
  import Empty from '../ui/Empty.svelte';
  import Figures from '../ui/Figures.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Panel from '../ui/Panel.svelte';
  import Screen from '../ui/Screen.svelte';
  import Boards from './Boards.svelte';
  import RankedRow from './RankedRow.svelte';
  import Ranking from './Ranking.svelte';
  import { text } from './text';

  const t = $derived(text());
  const w = $derived(words());
  const standing = new Live('standing');
</script>

<!-- The line does not tell of what the others' matches do to the player's rank. -->
<svelte:document onvisibilitychange={() => document.hidden || standing.reload()} />

<Screen title={t.leaderboard}>
  {#snippet aside()}
    <Boards current="allTime" />
    <Panel felt title={w.sultanPoints}>
      <Loaded from={standing}>
        {#snippet children({ rank, sp })}
          {#if rank}
            <Figures
              figures={[
                [t.yourPlace, formatPlace(rank)],
                ['SP', formatNumber(sp)],
              ]}
            />
          {:else}
            <p>{t.unranked}</p>
          {/if}
        {/snippet}
      </Loaded>
    </Panel>
  {/snippet}
  <Panel>
    <Ranking
      caption={t.leaderboard}
      headings={['SP']}
      fetch={fetchLeaderboard}
      listed={!!standing.value?.rank}
    >
      {#snippet row({ rank, name, me, tier, points }: BoardRow)}
        <RankedRow place={rank} {name} {me} note={t.tierLeague(w.tiers[tier])}>
          <td class="figure">{formatNumber(points)}</td>
        </RankedRow>
      {/snippet}
      {#snippet empty()}<Empty icon="podium" text={t.nobodyYet} />{/snippet}
    </Ranking>
  </Panel>
</Screen>
