<!-- The running score on paper, beside the table where there is room for it. -->
<script lang="ts">
  import { describeSetup } from '../i18n/words';
  import { totalsAfter } from '../rules/scoring';
  import Name from './Name.svelte';
  import { sideName, sidesOf } from './seats';
  import type { SeatState } from './state';
  import { text } from './text';

  const { table }: { table: SeatState } = $props();
  const t = $derived(text());
</script>

<section class="panel">
  <h2>{t.sheet}</h2>
  <p class="muted">{describeSetup(table)}</p>
  <table>
    <thead>
      <tr>
        <td></td>{#each sidesOf(table) as side (side)}<th scope="col">
            <Name name={sideName(table, side)} lines={4} />
          </th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each table.sheets as sheet, index (index)}
        <tr>
          <th scope="row">{t.hand(index + 1)}</th>{#each sidesOf(table) as side (side)}<td>
              {sheet.sides[side].total}
            </td>{/each}
        </tr>
      {/each}
    </tbody>
    <tfoot>
      <tr>
        <th scope="row">{t.total}</th>{#each sidesOf(table) as side (side)}<td>
            {totalsAfter(table.sheets)[side]}
          </td>{/each}
      </tr>
    </tfoot>
  </table>
</section>

<style>
  table {
    width: 100%;
    margin-top: 0.5rem;
    border-collapse: collapse;
    table-layout: fixed;
    font-variant-numeric: tabular-nums;
  }
  th,
  td {
    padding: 0.3rem 0 0.3rem 0.2rem;
    overflow: hidden;
    text-align: right;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  thead,
  tbody tr {
    border-bottom: 1px solid var(--line);
    font-size: 0.9rem;
  }
  [scope='row'] {
    padding-left: 0;
    color: var(--muted);
    font-weight: 400;
    text-align: left;
  }
  tfoot td {
    color: var(--accent);
    font: 700 1.4rem var(--display);
  }
</style>
