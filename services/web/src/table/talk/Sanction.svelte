<!-- The last warning or the mute: what it was for, and what comes next. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { visibility } from '../../app/visibility.svelte';
  import { formatCount, formatMoment } from '../../i18n/formats';
  import { markRead } from '../../inbox/reading';
  import { Live } from '../../line/live.svelte';
  import type { Standing } from './standing.svelte';
  import { text } from './text';

  const { standing }: { standing: Standing } = $props();
  const t = $derived(text());
  const { value, mutedUntil } = $derived(standing);
  const span = (minutes: number) =>
    minutes % 60 ? formatCount(minutes, 'minute') : formatCount(minutes / 60, 'hour');
  const inbox = new Live('inbox');

  // Their card would cover the chat, to say less than this does.
  $effect(() => {
    if (!value?.latest || !visibility.isShown) return;
    const told = inbox.value?.notices.filter(
      (one) => one.kind === 'sanction' && one.reason !== 'ban',
    );
    untrack(() => markRead(told ?? []));
  });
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
    border-color: var(--warning);
  }
</style>
