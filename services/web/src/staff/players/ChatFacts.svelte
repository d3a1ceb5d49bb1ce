<script lang="ts">
  import type { ChatRecord } from '../../api/schema';
  import { formatMoment, formatSpan } from '../../i18n/formats';
  import { text as moderation } from '../moderation/text';
  import ChatSummary from './ChatSummary.svelte';
  import { text } from './text';

  const { record }: { record: ChatRecord } = $props();
  const t = $derived(text());
  const { reasons, withheld } = $derived(moderation());
</script>

<ChatSummary {record} />
{#if record.offences.length}
  <dl class="facts">
    {#each record.offences as { at_ms, reason, until_ms }, index (index)}
      <dt>{formatMoment(at_ms)}</dt>
      <dd>{reasons[reason]}: {until_ms ? t.mute(formatSpan(until_ms - at_ms)) : t.warning}</dd>
    {/each}
  </dl>
{/if}
{#if record.refused_lines.length}
  <h3>{t.refusedLines}</h3>
  <div class="lines stack">
    {#each record.refused_lines as line (line.message_id)}
      <div>
        <p class="muted">
          <a href="/staff/matches/{line.table_id}">{formatMoment(line.at_ms)}</a>
          · {reasons[line.reason ?? 'other']}
        </p>
        <p class={line.text ? 'quoted' : 'muted'}>{line.text ?? withheld}</p>
      </div>
    {/each}
  </div>
{/if}

<style>
  .lines {
    gap: 0.5rem;
    max-height: 16rem;
    overflow-y: auto;
  }
</style>
