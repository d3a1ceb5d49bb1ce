<script lang="ts">
  import type { ChipFigures, FiguresReport } from '../../api/schema';
  import { formatNumber } from '../../i18n/bilingual';
  import { formatChange } from '../../i18n/formats';
  import Panel from '../../ui/Panel.svelte';
  import { accountName } from './charts';
  import NumberTable from './NumberTable.svelte';
  import { text } from './text';

  const { report }: { report: FiguresReport } = $props();
  const t = $derived(text());
  const moved = $derived(Object.fromEntries(report.total.house.map((one) => [one.account!, one])));
  const accounts = $derived(Object.keys({ ...moved, ...report.house_balances }).sort());
</script>

{#snippet row(name: string, chips: ChipFigures | undefined, balance = 0)}
  <tr>
    <th scope="row" class="name">{name}</th>
    <td class="figure">{formatNumber(chips?.chips_in ?? 0)}</td>
    <td class="figure">{formatNumber(chips?.chips_out ?? 0)}</td>
    <td class="figure">{formatChange(balance)}</td>
  </tr>
{/snippet}

<Panel title={t.house} note={t.houseNote}>
  <NumberTable caption={t.house} headings={[t.account, t.chipsIn, t.chipsOut, t.balance]}>
    {#each accounts as account (account)}
      {@render row(accountName(account), moved[account], report.house_balances[account])}
    {/each}
    {@render row(t.total, report.total.chips, -report.chips_in_game)}
  </NumberTable>
</Panel>
