<script lang="ts">
  import type { SupportRequest } from '../../api/schema';
  import { Feed } from '../../app/remote.svelte';
  import { formatMoment } from '../../i18n/formats';
  import Action from '../../ui/Action.svelte';
  import Choice from '../../ui/Choice.svelte';
  import Panel from '../../ui/Panel.svelte';
  import { fetchSupportRequests } from '../api/support';
  import { text as shared } from '../text';
  import FeedTable from '../ui/FeedTable.svelte';
  import Heading from '../ui/Heading.svelte';
  import PlayerLink from '../ui/PlayerLink.svelte';
  import Request from './Request.svelte';
  import { text } from './text';

  const t = $derived(text());
  let status = $state<SupportRequest['status']>('open');
  const feed = new Feed((cursor?: string) => fetchSupportRequests({ status, cursor }));
</script>

<Heading title={t.title} note={t.order[status]}>
  <Choice
    legend={shared().show}
    hideLegend
    options={['open', 'answered']}
    label={(one) => t.statuses[one]}
    bind:value={status}
  />
  <Action run={feed.reload}>{shared().refresh}</Action>
</Heading>

<Panel>
  <FeedTable
    {feed}
    caption={t.title}
    people={({ player }) => [player]}
    headings={t.headings}
    empty={t.none[status]}
  >
    {#snippet cells(entry)}
      <td class="short">{formatMoment(entry.request.opened_at_ms)}</td>
      <td class="short"><PlayerLink person={entry.player} /></td>
      <td class="message"><Request {entry} after={feed.reload} /></td>
    {/snippet}
  </FeedTable>
</Panel>

<style>
  .message {
    width: 100%;
  }
</style>
