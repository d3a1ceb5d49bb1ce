<!-- The standings, with every side's result against every other. -->
<script lang="ts">
  import type { CrossTable, Fixture } from '../../api/schema';
  import { formatChange } from '../../i18n/formats';
  import Panel from '../../ui/Panel.svelte';
  import CrossTableResult from './CrossTableResult.svelte';
  import { isMine, namesOf } from './describe';
  import SideNames from './SideNames.svelte';
  import { text } from './text';

  const { table, players }: { table: CrossTable; players: 2 | 4 } = $props();
  const MEDALS = ['gold', 'silver', 'bronze'];
  const t = $derived(text());
  const { sides, rounds } = $derived(table);
  const pairOf = (...seeds: number[]) => seeds.sort((a, b) => a - b).join();
  const meetings = $derived.by(() => {
    const byPair: Record<string, { round: number; fixture: Fixture }[]> = {};
    for (const { round, fixtures } of rounds)
      for (const fixture of fixtures)
        (byPair[pairOf(fixture.first, fixture.second)] ??= []).push({ round, fixture });
    return byPair;
  });
  // Until the end, most ties are passing ones.
  const ties = $derived(
    table.current_round
      ? []
      : sides.flatMap((side, index) =>
          side.tie_break
            ? [t.tie(namesOf(side), namesOf(sides[index + 1]), t.aheadBy[side.tie_break])]
            : [],
        ),
  );
</script>

<Panel title={t.table}>
  <!-- It scrolls sideways, which a keyboard can do only if it takes the focus. -->
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="scroller" role="group" aria-label={t.crossTable} tabindex="0">
    <table>
      <caption class="unseen">{t.crossTable}</caption>
      <thead>
        <tr>
          <th scope="col" class="side">{t.sides[players]}</th>
          <th scope="col">
            <span aria-hidden="true">{t.pointsShort}</span><span class="unseen">{t.points}</span>
          </th>
          {#each sides as side, index (side.seed)}
            <th scope="col" title={namesOf(side)}>
              <span aria-hidden="true">{index + 1}</span>
              <span class="unseen">{t.against(namesOf(side))}</span>
            </th>
          {/each}
        </tr>
      </thead>
      <tbody>
        {#each sides as side, index (side.seed)}
          {const { seed, place, points, won } = $derived(side)}
          {const record = $derived([
            won,
            side.lost + side.missed,
            formatChange(side.difference),
          ] as const)}
          <tr class={{ mine: isMine(side) }}>
            <th scope="row" class="side">
              <div>
                <span
                  class={['number', place ? points && MEDALS[place - 1] : 'unranked']}
                  aria-hidden={!place}
                >
                  {index + 1}
                </span>
                <span>
                  <SideNames {side} />
                  {#if place}
                    <small aria-hidden="true">{t.record(...record)}</small>
                    <span class="unseen">{t.recordInWords(...record)}</span>
                  {:else}
                    <small>{t.unranked}</small>
                  {/if}
                </span>
              </div>
            </th>
            <td class="points">{points}</td>
            {#each sides as rival (rival.seed)}
              <td class={{ self: rival === side }}>
                {#each meetings[pairOf(seed, rival.seed)] ?? [] as { round, fixture } (round)}
                  <CrossTableResult {round} {fixture} {seed} />
                {/each}
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
  <div class="muted notes">
    {#each ties as tie, index (index)}<p>{tie}</p>{/each}
    <p>{t.tableNote}</p>
  </div>
</Panel>

<style>
  .scroller {
    position: relative;
    overflow-x: auto;
    scroll-padding-left: 9rem;
  }
  table {
    width: 100%;
    border-spacing: 0;
    font-variant-numeric: tabular-nums;
    text-align: center;
  }
  th,
  td {
    padding: 0.2rem 0.12rem;
    border-bottom: 1px solid var(--line);
  }
  thead th {
    color: var(--muted);
    font-size: 0.85rem;
  }
  .side {
    position: sticky;
    z-index: 1;
    left: 0;
    min-width: 8.25rem;
    padding-inline: 0.3rem;
    background: var(--surface);
    font-size: 0.9rem;
    text-align: left;
  }
  .side div {
    display: flex;
    align-items: center;
    gap: 0.4rem;
  }
  /* A name that wrapped would look like one more partner. The matches give it in full. */
  .side :global(a) {
    max-width: clamp(6rem, 24vw, 14rem);
    overflow: hidden;
    text-overflow: ellipsis;
    vertical-align: top;
    white-space: nowrap;
  }
  .side :global(wbr) {
    display: none;
  }
  small {
    display: block;
    color: var(--muted);
    font-size: 0.75rem;
    font-weight: 400;
    white-space: nowrap;
  }
  .points {
    min-width: 2rem;
    font-size: 1.15rem;
    font-weight: 700;
  }
  .self {
    min-width: 2.9rem;
    background: repeating-linear-gradient(135deg, var(--line) 0 1px, transparent 1px 6px);
  }
  .mine > .side,
  .mine > .points {
    --muted: #5b432f;
    background: #f3d596;
    color: #2b1b12;
  }
  .number {
    flex: 0 0 1.6rem;
    border-radius: 1rem;
    line-height: 1.6rem;
    text-align: center;
  }
  .unranked {
    color: var(--muted);
    font-weight: 400;
  }
  .gold,
  .silver,
  .bronze {
    background: #eec06a;
    box-shadow: inset 0 0 0 1.5px #0003;
    color: #2b1b12;
  }
  .silver {
    background: #d5d9de;
  }
  .bronze {
    background: #e2a778;
  }
  .notes {
    display: grid;
    gap: 0.25rem;
    font-size: 0.85rem;
    overflow-wrap: anywhere;
  }
</style>
