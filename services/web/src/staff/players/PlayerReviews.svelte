<script lang="ts">
  import { Feed } from '../../app/remote.svelte';
  import { fetchReviewsAbout } from '../api/moderation';
  import ReviewTable from '../moderation/ReviewTable.svelte';

  const { id, after }: { id: string; after: () => unknown } = $props();
  const feed = new Feed((cursor?: string) => fetchReviewsAbout(id, cursor));
</script>

<ReviewTable {feed} {after} />
