<!-- A row for each week's new players. The more of them came back, the deeper a cell's colour. -->
<script lang="ts">
  import type { Cohort } from '../../api/schema';
  import { formatNumber } from '../../i18n/bilingual';
  import { formatDay, formatPercent } from '../../i18n/formats';
  import Panel from '../../ui/Panel.svelte';
  import NumberTable from './NumberTable.svelte';
  import { text } from './text';

  const { cohorts }: { cohorts: Cohort[] } = $props();
  const t = $derived(text());
  const shown = $derived(cohorts.filter(({ players }) => players));
  const weeks = $derived(shown.at(-1)?.returns.map(({ after }) => after) ?? []);
</script>

<Panel title={t.weekly} note={t.weeklyNote}>
  {#if shown.length}
    <NumberTable caption={t.weekly} headings={[t.weekOf, t.new, ...weeks.map(t.week)]}>
      {#each shown as { first_day, players, returns } (first_day)}
        <tr>
          <th scope="row" class="name">{formatDay(first_day)}</th>
          <td class="figure">{formatNumber(players)}</td>
          {#each weeks.map((_, at) => returns[at]) as came, at (at)}
            {#if came}
              {const share = $derived(came.players / players)}
              <td class="figure share" style:--share={share}>
                {formatPercent(share)}{came.complete ? '' : '*'}
              </td>
            {:else}
              <td></td>
            {/if}
          {/each}
        </tr>
      {/each}
    </NumberTable>
    {#if shown.some(({ returns }) => returns.at(-1)?.complete === false)}
      <p class="muted">{t.weekGoesOn}</p>
    {/if}
  {:else}
    <p class="muted">{t.nothing}</p>
  {/if}
</Panel>

<style>
  .share {
    background: rgb(47 127 193 / calc(var(--share) * 0.6));
  }
</style>
