<script lang="ts">
  import { Remote } from '../../app/remote.svelte';
  import { formatDay } from '../../i18n/formats';
  import Action from '../../ui/Action.svelte';
  import Figures from '../../ui/Figures.svelte';
  import Loaded from '../../ui/Loaded.svelte';
  import Panel from '../../ui/Panel.svelte';
  import { exportFigures, fetchFigures, type DayRange, type Sheet } from '../api/figures';
  import { text as shared } from '../text';
  import Heading from '../ui/Heading.svelte';
  import Chart from './Chart.svelte';
  import * as charts from './charts';
  import HouseAccounts from './HouseAccounts.svelte';
  import RangeChoice from './RangeChoice.svelte';
  import { text } from './text';
  import WeekCohorts from './WeekCohorts.svelte';

  const SHEETS: Sheet[] = ['days', 'cohorts', 'chips'];
  const t = $derived(text());
  let range = $state.raw<DayRange>({ days: 30 });
  const figures = new Remote(() => fetchFigures(range));
</script>

<Heading title={t.title} note={t.note}>
  <Action run={figures.reload}>{shared().refresh}</Action>
  {#if figures.value}
    {const report = $derived(figures.value)}
    {#each SHEETS as sheet (sheet)}
      <Action run={() => exportFigures(report, sheet)}>{t.sheets[sheet]}</Action>
    {/each}
  {/if}
</Heading>

<RangeChoice bind:range shown={figures.value} />

<Loaded from={figures}>
  {#snippet children(report)}
    {const hasToday = $derived(report.last_day === report.today)}
    {const yesterday = $derived(hasToday && report.days[1])}
    <p class="muted" role="status">
      {formatDay(report.first_day)} – {formatDay(report.last_day)}. {hasToday ? t.todayGoesOn : ''}
    </p>
    {#if report.catching_up}<p class="problem" role="status">{t.catchingUp}</p>{/if}
    {#if yesterday}
      <Panel title={t.yesterday} note={formatDay(yesterday.day!)}>
        <Figures figures={charts.headline(yesterday)} />
      </Panel>
    {/if}
    <div>
      <Chart plot={charts.playersPlot(report)} />
      <Chart plot={charts.matchesPlot(report)} />
      <WeekCohorts cohorts={report.week_cohorts} />
      <Chart plot={charts.retentionPlot(report)} />
      <Chart plot={charts.waitsPlot(report)} />
      <Chart plot={charts.botsPlot(report)} />
      <Chart plot={charts.chipsPlot(report)} />
      <HouseAccounts {report} />
    </div>
  {/snippet}
</Loaded>

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 1rem;
  }
  div > :global(section) {
    align-content: start;
  }
  @media (min-width: 60rem) {
    div {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
  }
</style>
