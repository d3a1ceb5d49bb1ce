<!-- The last warning or the mute: what it was for, and what comes next. -->
<script lang="ts">
  import { formatCount, formatMoment } from '../../i18n/formats';
  import type { Standing } from './standing.svelte';
  import { text } from './text';

  const { standing }: { standing: Standing } = $props();
  const t = $derived(text());
  const { value, mutedUntil } = $derived(standing);
  const span = (minutes: number) =>
    minutes % 60 ? formatCount(minutes, 'minute') : formatCount(minutes / 60, 'hour');
</script>

<div role="status" class={{ told: value?.latest, grave: mutedUntil }}>
  {#if value?.latest}
    {const why = $derived(t.offences[value.latest.reason])}
    {#if mutedUntil}
      <b>{t.mutedUntil(formatMoment(mutedUntil))}</b> {t.because(why)}
    {:else if value.latest.until_ms}
      <b>{t.muteOver}</b>
    {:else}
      <b>{t.warning(value.warnings)}</b> {t.because(why)}
    {/if}
    {t.next(value.offences_until_mute, span(value.next_mute_minutes))}
  {/if}
</div>

<style>
  /* It must be there while empty, or a screen reader would not say what comes. */
  div:not(.told) {
    position: absolute;
  }
  .told {
    padding: 0.35rem 0.6rem;
    border-left: 4px solid var(--brass);
    border-radius: 0.4rem;
    background: var(--sunken);
    font-size: 0.85rem;
    line-height: 1.3;
  }
  .grave {
    border-color: var(--accent);
  }
</style>
