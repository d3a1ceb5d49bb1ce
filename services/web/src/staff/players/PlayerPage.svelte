<script lang="ts">
  import { isRefusal } from '../../api/http';
  import { Feed, Remote } from '../../app/remote.svelte';
  import { formatNumber } from '../../i18n/bilingual';
  import { formatChange, formatMoment } from '../../i18n/formats';
  import { words } from '../../i18n/words';
  import Loaded from '../../ui/Loaded.svelte';
  import Panel from '../../ui/Panel.svelte';
  import { text as wallet } from '../../wallet/text';
  import { fetchMatches } from '../api/cases';
  import { fetchChatRecord, fetchStanding, fetchStatement } from '../api/players';
  import { inWords, opponentsIn, placeOf, resultOf, stakeOf, stateOf } from '../describe';
  import FlagTable from '../moderation/FlagTable.svelte';
  import { text as moderation } from '../moderation/text';
  import Reversal from '../reversals/Reversal.svelte';
  import { staff } from '../session.svelte';
  import { text as shared } from '../text';
  import FeedTable from '../ui/FeedTable.svelte';
  import Heading from '../ui/Heading.svelte';
  import AccountDeeds from './AccountDeeds.svelte';
  import AccountFacts from './AccountFacts.svelte';
  import ChatFacts from './ChatFacts.svelte';
  import { DEEDS, PANELS } from './parts';
  import PlayerReviews from './PlayerReviews.svelte';
  import { text } from './text';

  const t = $derived(text());
  const { id }: { id: string } = $props();
  const standing = new Remote(() => fetchStanding(id));
  const matches = new Feed((cursor?: string) => fetchMatches(id, cursor));
  const statement = new Feed((before?: number) => fetchStatement(id, before));
  const chat = new Remote(() => fetchChatRecord(id));
  const isGone = $derived(isRefusal(standing.problem, 'account_not_found'));
  const after = () => Promise.all([standing.reload(), statement.reload(), chat.reload()]);
</script>

{#snippet mounted(parts: typeof DEEDS)}
  {#each parts as { action, Part } (Part)}
    {#if standing.value && staff.may(action)}<Part standing={standing.value} {after} />{/if}
  {/each}
{/snippet}

<Heading
  title={standing.value?.account.username ?? (isGone ? words().formerPlayer : t.player)}
  note={id}
>
  {@render mounted(DEEDS)}
  {#if standing.value}<AccountDeeds standing={standing.value} record={chat.value} {after} />{/if}
  {#if staff.may('list_trail')}<a class="button" href="/staff/trail?player={id}">
      {t.inTrail}
    </a>{/if}
</Heading>

<div class="columns">
  <div class="stack">
    <Panel title={t.matches}>
      <FeedTable
        feed={matches}
        caption={t.matches}
        people={({ seats }) => seats}
        headings={t.matchHeadings}
        empty={t.noMatch}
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
    <Panel title={shared().chips}>
      <FeedTable
        feed={statement}
        caption={t.statement}
        headings={t.statementHeadings}
        empty={t.noLine}
      >
        {#snippet cells(line)}
          {const what = $derived(wallet().kinds[line.kind] ?? inWords(line.kind))}
          <td class="short">{formatMoment(line.at_ms)}</td>
          <td class="prose">
            {#if line.table_id}<a href="/staff/matches/{line.table_id}">{what}</a>{:else}{what}{/if}
            <span class="muted quoted">{line.note}</span>
            <Reversal {id} {line} lines={statement.value?.items} {after} />
          </td>
          <td>{formatChange(line.amount)}</td>
          <td>{formatNumber(line.balance)}</td>
        {/snippet}
      </FeedTable>
    </Panel>
    {#if staff.may('list_reviews') && !isGone}<Panel title={t.reviews}>
        <PlayerReviews {id} after={chat.reload} />
      </Panel>{/if}
    {#if staff.may('list_flags')}
      <Panel title={moderation().flags}><FlagTable accountId={id} /></Panel>
    {/if}
  </div>
  <div class="stack">
    <Panel title={words().account}>
      {#if isGone}
        <p>{t.gone}</p>
      {:else if !standing.value && isRefusal(standing.problem, 'unavailable')}
        <p role="status">{t.accountsDown}</p>
      {:else}
        <Loaded from={standing}>
          {#snippet children(value)}<AccountFacts standing={value} />{/snippet}
        </Loaded>
      {/if}
    </Panel>
    {#if !isGone}
      <Panel title={t.chat}>
        <Loaded from={chat}>{#snippet children(record)}<ChatFacts {record} />{/snippet}</Loaded>
      </Panel>
    {/if}
    {@render mounted(PANELS)}
  </div>
</div>

<style>
  .columns {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: start;
    gap: 0.875rem;
  }
  /* In one column, what a ban is decided on comes before the long lists. */
  .columns > :last-child {
    order: -1;
  }
  @media (min-width: 70rem) {
    .columns > :last-child {
      order: 0;
    }
    .columns {
      grid-template-columns: minmax(0, 1fr) 26rem;
    }
  }
</style>
