<!-- SP over time. A sentence and a table say the same in words. -->
<script lang="ts">
  import type { SpDay } from '../api/schema';
  import { formatNumber } from '../i18n/bilingual';
  import { DAY_MS, formatDay, formatShortDay } from '../i18n/formats';
  import Change from '../ui/Change.svelte';
  import Choice from '../ui/Choice.svelte';
  import Table from '../ui/Table.svelte';
  import { lineThrough, plot, today, within, type Point } from './sp-chart';
  import { text } from './text';

  const { history }: { history: SpDay[] } = $props();
  const SPANS = [7, 30, Infinity];
  const t = $derived(text());
  const lastDay = today();
  const ageInDays = $derived((Date.parse(lastDay) - Date.parse(history[0]!.day)) / DAY_MS);
  const spans = $derived(SPANS.filter((days) => days < ageInDays || days === Infinity));
  let span = $state(Infinity);
  const { points, ticks } = $derived(plot(within(history, lastDay, span)));
  const [first, last] = $derived([points[0]!, points.at(-1)!]);
  const line = $derived(lineThrough(points));
  const highest = $derived(Math.max(...points.map(({ sp }) => sp)));
  let pointerX = $state<number>();
  const read = $derived(nearest(points, pointerX ?? last.x));

  function nearest(among: Point[], x: number): Point {
    return among.reduce((best, one) => (Math.abs(one.x - x) < Math.abs(best.x - x) ? one : best));
  }

  function point({ clientX, currentTarget }: PointerEvent) {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    pointerX = (100 * (clientX - left)) / width;
  }
</script>

<div class="head">
  <p>
    <strong>{formatNumber(read.sp)} SP</strong>
    {#if pointerX === undefined}<Change by={last.sp - first.sp} />
    {:else}<span class="muted">{formatDay(read.day)}</span>{/if}
  </p>
  {#if spans.length > 1}
    <Choice legend={t.span} hideLegend options={spans} label={t.spanOf} bind:value={span} />
  {/if}
</div>
<div
  class="plot"
  role="img"
  aria-label={t.chart(formatDay(first.day), first.sp, last.sp, highest)}
  onpointerdown={point}
  onpointermove={point}
  onpointerleave={() => (pointerX = undefined)}
>
  {#each ticks as { sp, y } (sp)}
    <div class="tick" style:top="{y}%"><span>{formatNumber(sp)}</span></div>
  {/each}
  <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
    <path class="area" d="{line}V100H0z" />
    <path class="line" d={line} />
  </svg>
  <i style:left="{read.x}%" style:top="{read.y}%"></i>
  <div class="days">
    <span>{formatShortDay(first.day)}</span><span>{formatShortDay(last.day)}</span>
  </div>
</div>
<details>
  <summary class="muted">{t.asTable}</summary>
  <Table caption={t.spOverTime} headings={[t.day, 'SP']}>
    {#each points.toReversed() as { day, sp } (day)}
      <tr>
        <th scope="row" class="name">{formatDay(day)}</th>
        <td class="figure">{formatNumber(sp)}</td>
      </tr>
    {/each}
  </Table>
</details>

<style>
  .head {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 0.5rem;
  }
  .head p {
    /* Room for a date, so that pointing at the chart moves nothing. */
    min-width: min(100%, 15rem);
  }
  strong {
    margin-right: 0.25rem;
    font: 700 1.5rem/1.3 var(--display);
  }
  .plot {
    position: relative;
    height: clamp(9rem, 22vw, 13rem);
    margin: 0.5rem 0.4rem 1.25rem 2.4rem;
    color: var(--muted);
    font-size: 0.75rem;
    touch-action: pan-y;
  }
  .tick {
    position: absolute;
    width: 100%;
    border-top: 1px solid var(--line);
  }
  .tick span {
    position: absolute;
    right: calc(100% + 0.4rem);
    translate: 0 -50%;
  }
  svg {
    position: absolute;
    width: 100%;
    height: 100%;
    overflow: visible;
  }
  .area {
    fill: var(--accent);
    opacity: 0.12;
  }
  .line {
    fill: none;
    stroke: var(--accent);
    stroke-width: 2.5;
    stroke-linejoin: round;
    vector-effect: non-scaling-stroke;
  }
  i {
    position: absolute;
    width: 0.85rem;
    height: 0.85rem;
    border: 2px solid var(--surface);
    border-radius: 50%;
    background: var(--accent);
    translate: -50% -50%;
  }
  .days {
    position: absolute;
    top: calc(100% + 0.3rem);
    display: flex;
    justify-content: space-between;
    width: 100%;
  }
  summary {
    width: fit-content;
    padding-block: 0.3rem;
    cursor: pointer;
  }
</style>
