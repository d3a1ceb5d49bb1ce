<script lang="ts">
  import type { Tournament } from '../api/schema';
  import Badge from '../ui/Badge.svelte';
  import { text } from './text';

  const { status }: { status: Tournament['status'] } = $props();
</script>

<Badge tone={status === 'running' ? 'good' : status === 'check_in' ? 'brass' : undefined}>
  {text().statuses[status]}
</Badge>
