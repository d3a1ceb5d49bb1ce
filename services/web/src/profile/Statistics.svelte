<script lang="ts">
  import type { Mode, Standing } from '../api/schema';
  import { formatNumber } from '../i18n/bilingual';
  import { formatPercent, formatPlace } from '../i18n/formats';
  import { words } from '../i18n/words';
  import Empty from '../ui/Empty.svelte';
  import Figures from '../ui/Figures.svelte';
  import Panel from '../ui/Panel.svelte';
  import Table from '../ui/Table.svelte';
  import { text } from './text';

  const { standing }: { standing: Standing } = $props();
  const t = $derived(text());
  const w = $derived(words());
  const { played, won, hands_won, pistis } = $derived(standing.statistics);
  const modes = $derived((Object.keys(w.modes) as Mode[]).filter((mode) => standing.by_mode[mode]));
</script>

<Panel title={w.sultanPoints} note={t.spNote}>
  <Figures
    figures={[
      ['SP', formatNumber(standing.sp)],
      [t.rank, standing.rank ? formatPlace(standing.rank) : '–'],
      [w.screens.league, w.tiers[standing.tier]],
    ]}
  />
</Panel>
<Panel title={t.statistics}>
  {#if played}
    <Figures
      figures={[
        [t.played, formatNumber(played)],
        [t.won(formatPercent(won / played)), formatNumber(won)],
        [t.handsWon, formatNumber(hands_won)],
        ['Pişti', formatNumber(pistis)],
      ]}
    />
    <Table caption={t.byMode} headings={[t.mode, w.played, w.won, 'Pişti']}>
      {#each modes as mode (mode)}
        {const counts = $derived(standing.by_mode[mode]!)}
        <tr>
          <th scope="row" class="name">{w.modes[mode]}</th>
          {#each [counts.played, counts.won, counts.pistis] as count, column (column)}
            <td class="figure">{formatNumber(count)}</td>
          {/each}
        </tr>
      {/each}
    </Table>
  {:else}
    <Empty icon="cards" text={t.nothingPlayed}><a class="button" href="/">{w.toLobby}</a></Empty>
  {/if}
</Panel>
