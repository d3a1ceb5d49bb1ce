<script lang="ts">
  import { Feed } from '../../app/remote.svelte';
  import Action from '../../ui/Action.svelte';
  import Choice from '../../ui/Choice.svelte';
  import Panel from '../../ui/Panel.svelte';
  import { fetchReviews, type ReviewStatus } from '../api/moderation';
  import { text as shared } from '../text';
  import Heading from '../ui/Heading.svelte';
  import ReviewTable from './ReviewTable.svelte';
  import { text } from './text';

  const t = $derived(text());
  let status = $state<ReviewStatus>('open');
  const feed = new Feed((cursor?: string) => fetchReviews(status, cursor));
</script>

<Heading title={t.moderation} note={t.reviewsNote}>
  <Choice
    legend={shared().show}
    hideLegend
    options={['open', 'decided'] as const}
    label={(one) => t.queues[one]}
    bind:value={status}
  />
  <Action run={feed.reload}>{shared().refresh}</Action>
</Heading>

<Panel><ReviewTable {feed} /></Panel>
