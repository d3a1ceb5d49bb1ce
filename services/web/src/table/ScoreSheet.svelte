<!-- One hand's sheet, with a way to the earlier ones. -->
<script lang="ts">
  import CardChip from '../cards/CardChip.svelte';
  import { formatNumber } from '../i18n/bilingual';
  import { sideOf } from '../rules/hand';
  import type { SideScore } from '../rules/scoring';
  import Name from './Name.svelte';
  import { sideName, sidesOf } from './seats';
  import type { SeatState } from './state';
  import { text } from './text';

  const { table }: { table: SeatState } = $props();
  const ROWS: (keyof SideScore)[] = [
    'cards',
    'card_points',
    'most_cards',
    'pisti',
    'total',
    'match_total',
  ];
  const t = $derived(text());
  let chosen = $state<number>();
  const number = $derived(chosen ?? table.sheets.length);
  const sheet = $derived(table.sheets[number - 1]);
</script>

{#if sheet}
  <table>
    <thead>
      <tr>
        <th scope="col">{t.hand(number)}</th>
        {#each sidesOf(table) as side (side)}<th scope="col">
            <Name name={sideName(table, side)} lines={4} />
          </th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each ROWS as row (row)}
        <tr class={row}>
          <th scope="row">{t.rows[row]}</th>
          {#each sidesOf(table) as side (side)}
            <td>
              {formatNumber(sheet.sides[side][row])}
              {#each row === 'pisti' ? sheet.pistis.filter((made) => sideOf(made.seat) === side) : [] as made (made.card)}
                <small><CardChip card={made.card} /> +{made.points}</small>
              {/each}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
  {#if table.sheets.length > 1}
    <div class="hands">
      {#each { length: table.sheets.length }, index (index)}
        <button
          class={['button', { quiet: index + 1 !== number }]}
          aria-pressed={index + 1 === number}
          aria-label={t.hand(index + 1)}
          onclick={() => (chosen = index + 1)}
        >
          {index + 1}
        </button>
      {/each}
    </div>
  {/if}
{:else}
  <p>{t.noSheet}</p>
{/if}

<style>
  table {
    width: 100%;
    border-collapse: collapse;
    table-layout: fixed;
    font-variant-numeric: tabular-nums;
  }
  th,
  td {
    padding: 0.4rem 0.25rem;
    border-bottom: 1px solid var(--line);
    text-align: right;
    vertical-align: baseline;
  }
  th:first-child {
    width: 40%;
    font-weight: 400;
    text-align: left;
  }
  thead th {
    border-bottom: 2px solid var(--edge);
    vertical-align: bottom;
  }
  small {
    display: block;
    margin-top: 0.2rem;
    color: var(--muted);
  }
  .cards {
    color: var(--muted);
  }
  .total {
    font-weight: 700;
  }
  .match_total > * {
    border: 0;
  }
  .match_total td {
    color: var(--accent);
    font: 700 1.6rem var(--display);
  }
  .hands {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
  }
  .hands button {
    min-width: 2.2rem;
    min-height: 2.2rem;
    padding: 0;
  }
</style>
