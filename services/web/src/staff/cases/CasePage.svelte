<script lang="ts">
  import { Remote } from '../../app/remote.svelte';
  import Loaded from '../../ui/Loaded.svelte';
  import { fetchCase } from '../api/cases';
  import Heading from '../ui/Heading.svelte';
  import CaseFile from './CaseFile.svelte';
  import { text } from './text';

  const { id }: { id: string } = $props();
  const WHILE_PENDING_MS = 3000;
  const PENDING = ['payout_pending', 'voiding_pending'];
  const file = new Remote(() => fetchCase(id), {
    everyMs: ({ findings, refunds }) =>
      (findings.some(({ code }) => PENDING.includes(code)) || refunds.some(({ paid }) => !paid)) &&
      WHILE_PENDING_MS,
  });
</script>

{#if !file.value}<Heading title={text().match} note={id} />{/if}
<Loaded from={file}>
  {#snippet children(value)}<CaseFile file={value} reload={file.reload} />{/snippet}
</Loaded>
