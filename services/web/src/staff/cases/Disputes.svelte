<script lang="ts">
  import type { Dispute } from '../../api/schema';
  import { Feed } from '../../app/remote.svelte';
  import { formatMoment } from '../../i18n/formats';
  import Action from '../../ui/Action.svelte';
  import Choice from '../../ui/Choice.svelte';
  import Panel from '../../ui/Panel.svelte';
  import { fetchDisputes } from '../api/cases';
  import { inWords, nameOf } from '../describe';
  import FeedTable from '../ui/FeedTable.svelte';
  import Heading from '../ui/Heading.svelte';
  import PlayerLink from '../ui/PlayerLink.svelte';

  let status = $state<Dispute['status']>('open');
  const feed = new Feed((cursor?: string) => fetchDisputes(status, cursor));
</script>

<Heading
  title="Disputes"
  note={status === 'open'
    ? 'Oldest first. Open a case to see what happened, and to answer.'
    : 'Newest first.'}
>
  <Choice
    legend="Show"
    hideLegend
    options={['open', 'answered']}
    label={inWords}
    bind:value={status}
  />
  <Action run={feed.reload}>Refresh</Action>
</Heading>

<Panel>
  <FeedTable
    {feed}
    caption="Disputes"
    people={({ player }) => [player]}
    headings={['Opened', 'Player', 'Complaint', 'Case']}
    empty={status === 'open' ? 'No dispute is waiting.' : 'No dispute has been answered yet.'}
  >
    {#snippet cells({ dispute, player, answered_by })}
      <td class="short">{formatMoment(dispute.opened_at_ms)}</td>
      <td class="short"><PlayerLink person={player} /></td>
      <td class="complaint">
        <p class="quoted">{dispute.text}</p>
        {#if dispute.answer}<p class="quoted muted">{answered_by}: {dispute.answer}</p>{/if}
      </td>
      <td class="short">
        <a
          class={['button', { primary: !dispute.answer }]}
          href="/staff/matches/{dispute.table_id}"
          aria-label="Open the case of {nameOf(player)}"
        >
          Open the case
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
