<!-- For a player's page: all that they have written to support. -->
<script lang="ts">
  import { Feed } from '../../app/remote.svelte';
  import { formatMoment } from '../../i18n/formats';
  import FeedList from '../../ui/FeedList.svelte';
  import Panel from '../../ui/Panel.svelte';
  import { fetchSupportRequests } from '../api/support';
  import type { PartProps } from '../players/parts';
  import Request from './Request.svelte';
  import { text } from './text';

  const { standing }: Pick<PartProps, 'standing'> = $props();
  const account_id = $derived(standing.account.account_id);
  const feed = new Feed((cursor?: string) =>
    fetchSupportRequests({ status: 'all', account_id, cursor, limit: 5 }),
  );
</script>

<Panel title={text().title}>
  <FeedList {feed}>
    {#snippet item(entry)}
      <li>
        <p class="muted">{formatMoment(entry.request.opened_at_ms)}</p>
        <Request {entry} after={feed.reload} />
      </li>
    {/snippet}
    {#snippet empty()}<p class="muted">{text().none.all}</p>{/snippet}
  </FeedList>
</Panel>

<style>
  li {
    padding: 0.5rem;
  }
</style>
