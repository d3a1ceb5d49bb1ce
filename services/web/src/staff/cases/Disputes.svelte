<script lang="ts">
  import type { Dispute } from '../../api/schema';
  import { Feed } from '../../app/remote.svelte';
  import { formatMoment } from '../../i18n/formats';
  import Action from '../../ui/Action.svelte';
  import Choice from '../../ui/Choice.svelte';
  import Panel from '../../ui/Panel.svelte';
  import { fetchDisputes } from '../api/cases';
  import { nameOf } from '../describe';
  import { text as shared } from '../text';
  import FeedTable from '../ui/FeedTable.svelte';
  import Heading from '../ui/Heading.svelte';
  import PlayerLink from '../ui/PlayerLink.svelte';
  import { text } from './text';

  const t = $derived(text());
  let status = $state<Dispute['status']>('open');
  const feed = new Feed((cursor?: string) => fetchDisputes(status, cursor));
</script>

<Heading title={t.disputes} note={t.order[status]}>
  <Choice
    legend={shared().show}
    hideLegend
    options={['open', 'answered'] as const}
    label={(one) => t.statuses[one]}
    bind:value={status}
  />
  <Action run={feed.reload}>{shared().refresh}</Action>
</Heading>

<Panel>
  <FeedTable
    {feed}
    caption={t.disputes}
    people={({ player }) => [player]}
    headings={t.headings}
    empty={t.noDispute[status]}
  >
    {#snippet cells({ dispute, player, answered_by })}
      <td class="short">{formatMoment(dispute.opened_at_ms)}</td>
      <td class="short"><PlayerLink person={player} /></td>
      <td class="complaint prose">
        <p class="quoted">{dispute.text}</p>
        {#if dispute.answer}<p class="quoted muted">{answered_by}: {dispute.answer}</p>{/if}
      </td>
      <td class="short">
        <a
          class={['button', { primary: !dispute.answer }]}
          href="/staff/matches/{dispute.table_id}"
          aria-label={t.openCaseOf(nameOf(player))}
        >
          {t.openCase}
        </a>
      </td>
    {/snippet}
  </FeedTable>
</Panel>

<style>
  .complaint {
    width: 100%;
  }
  .quoted {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
    overflow: hidden;
  }
</style>
