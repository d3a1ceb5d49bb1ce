<!-- Whether the player is muted, and how many offences count. -->
<script lang="ts">
  import type { ChatRecord } from '../../api/schema';
  import { formatMoment } from '../../i18n/formats';
  import { text } from './text';

  const { record }: { record?: ChatRecord } = $props();
  const t = $derived(text());
  const mutedUntil = $derived(record?.standing.muted_until_ms);
</script>

<p class={{ problem: mutedUntil }}>
  {#if mutedUntil}<strong>{t.muted(formatMoment(mutedUntil))}</strong>{/if}
  {record ? t.offences(record.offences.length) : t.chatUnknown}
</p>
