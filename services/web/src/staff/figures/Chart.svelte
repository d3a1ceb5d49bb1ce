<!-- One subject, day by day: its summary, its chart, and the same numbers as a table. -->
<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity';
  import { settings } from '../../app/settings.svelte';
  import { formatNumber } from '../../i18n/bilingual';
  import { formatDay, formatPercent } from '../../i18n/formats';
  import Figures from '../../ui/Figures.svelte';
  import Panel from '../../ui/Panel.svelte';
  import type { Plot } from './charts';
  import NumberTable from './NumberTable.svelte';
  import { text } from './text';

  const { plot }: { plot: Plot } = $props();
  const t = $derived(text());
  const isDark = new MediaQuery('prefers-color-scheme: dark');
  const isEmpty = $derived(
    plot.series.every(({ values }) => values.every((one) => (plot.shares ? one === null : !one))),
  );
  const drawing = import('./draw');
  let isOpen = $state(false);

  const written = (value?: number | null) =>
    typeof value === 'number' ? (plot.shares ? formatPercent : formatNumber)(value) : '–';
</script>

<Panel title={plot.title} note={plot.note}>
  <Figures figures={plot.summary} />
  {#if isEmpty}
    <p class="muted">{t.nothing}</p>
  {:else}
    <div role="img" aria-label={t.chart(plot.title)}>
      {#await drawing then { draw }}
        <!-- A canvas does not follow the theme by itself. -->
        {#key isDark.current}
          <canvas {@attach (canvas) => draw(canvas, plot, settings.language)}></canvas>
        {/key}
      {:catch}
        <p class="muted">{t.noChart}</p>
      {/await}
    </div>
    <details bind:open={isOpen}>
      <summary>{t.table}</summary>
      {#if isOpen}
        <NumberTable caption={plot.title} headings={[t.day, ...plot.series.map((one) => one.name)]}>
          {#each plot.days as day, row (day)}
            <tr>
              <th scope="row" class="name">{formatDay(day)}</th>
              {#each plot.series as { name, values } (name)}
                <td class="figure">{written(values[row])}</td>
              {/each}
            </tr>
          {/each}
        </NumberTable>
      {/if}
    </details>
  {/if}
</Panel>

<style>
  div {
    position: relative;
    height: 18rem;
  }
  canvas {
    position: absolute;
  }
  summary {
    padding: 0.25rem 0;
    color: var(--muted);
    cursor: pointer;
  }
</style>
