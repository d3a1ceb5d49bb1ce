<script lang="ts">
  import { isRefusal } from '../../api/http';
  import { Feed, Remote } from '../../app/remote.svelte';
  import { formatNumber } from '../../i18n/bilingual';
  import { formatChange, formatMoment } from '../../i18n/formats';
  import Loaded from '../../ui/Loaded.svelte';
  import Panel from '../../ui/Panel.svelte';
  import { text as wallet } from '../../wallet/text';
  import { fetchMatches } from '../api/cases';
  import { fetchStanding, fetchStatement } from '../api/players';
  import { inWords, opponentsIn, placeOf, resultOf, stakeOf, stateOf } from '../describe';
  import FlagTable from '../moderation/FlagTable.svelte';
  import { staff } from '../session.svelte';
  import FeedTable from '../ui/FeedTable.svelte';
  import Heading from '../ui/Heading.svelte';
  import AccountDeeds from './AccountDeeds.svelte';
  import AccountFacts from './AccountFacts.svelte';

  const { id }: { id: string } = $props();
  const standing = new Remote(() => fetchStanding(id));
  const matches = new Feed((cursor?: string) => fetchMatches(id, cursor));
  const statement = new Feed((before?: number) => fetchStatement(id, before));
  const isGone = $derived(isRefusal(standing.problem, 'account_not_found'));
</script>

<Heading title={standing.value?.account.username ?? 'Player'} note={id}>
  {#if standing.value}
    <AccountDeeds
      standing={standing.value}
      after={() => Promise.all([standing.reload(), statement.reload()])}
    />
  {/if}
</Heading>

<div class="columns">
  <div class="stack">
    <Panel title="Matches">
      <FeedTable
        feed={matches}
        caption="Matches"
        people={({ seats }) => seats}
        headings={['Began', 'Match', 'Table', 'Result']}
        empty="No match yet."
      >
        {#snippet cells(match)}
          {const result = $derived(
            resultOf(
              match,
              match.seats.findIndex((one) => one.account_id === id),
            ),
          )}
          <td class="short">{formatMoment(match.formed_at_ms)}</td>
          <td><a href="/staff/matches/{match.table_id}">{opponentsIn(match)}</a></td>
          <td>{placeOf(match)} · {stakeOf(match)}</td>
          <td><strong>{result}</strong> {stateOf(match)}</td>
        {/snippet}
      </FeedTable>
    </Panel>
    <Panel title="Chips">
      <FeedTable
        feed={statement}
        caption="Statement"
        headings={['When', 'What', 'Change', 'Balance']}
        empty="No chips have come or gone."
      >
        {#snippet cells(line)}
          {const what = $derived(wallet().kinds[line.kind] ?? inWords(line.kind))}
          <td class="short">{formatMoment(line.at_ms)}</td>
          <td>
            {#if line.table_id}<a href="/staff/matches/{line.table_id}">{what}</a>{:else}{what}{/if}
            <span class="muted quoted">{line.note}</span>
          </td>
          <td>{formatChange(line.amount)}</td>
          <td>{formatNumber(line.balance)}</td>
        {/snippet}
      </FeedTable>
    </Panel>
    {#if staff.may('list_flags')}
      <Panel title="Flags"><FlagTable accountId={id} /></Panel>
    {/if}
  </div>
  <Panel title="Account">
    {#if isGone}
      <p>No account has this id. A deleted account’s matches are kept under it.</p>
    {:else if !standing.value && isRefusal(standing.problem, 'unavailable')}
      <p role="status">
        The accounts service is not answering, so the name, limits and bans are missing. They appear
        when it is back.
      </p>
    {:else}
      <Loaded from={standing}>
        {#snippet children(value)}<AccountFacts standing={value} />{/snippet}
      </Loaded>
    {/if}
  </Panel>
</div>

<style>
  .columns {
    display: grid;
    align-items: start;
    gap: 0.875rem;
  }
  @media (min-width: 70rem) {
    .columns {
      grid-template-columns: minmax(0, 1fr) 26rem;
    }
  }
</style>
