<!-- The coach's word on one card. -->
<script lang="ts">
  import type { PlayReview } from '../../api/schema';
  import { settings } from '../../app/settings.svelte';
  import CardChip from '../../cards/CardChip.svelte';
  import { formatChange } from '../../i18n/formats';
  import { inTenths } from './figures';
  import { text } from './text';

  const { review }: { review: PlayReview } = $props();
  const t = $derived(text());
  const lost = $derived(inTenths(review.points_lost));
</script>

<span class="head">
  <CardChip card={review.card} />
  <b class={review.grade}>{t.playedBy[review.played_by] ?? t.grades[review.grade]}</b>
  {#if lost}<span>{t.points(formatChange(-lost))}</span>{/if}
  {#if review.best !== review.card}<span>{t.better} <CardChip card={review.best} /></span>{/if}
</span>
<span class="reason">{review.reason.text[settings.language]}</span>

<style>
  .head {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0.1rem 0.4rem;
    font-size: 0.85rem;
  }
  b {
    padding: 0.05rem 0.4rem;
    border-radius: 0.4rem;
    background: #17603f;
    color: #fff;
  }
  .forced {
    background: #68523f;
  }
  .inaccuracy {
    background: var(--brass);
    color: #2b1b12;
  }
  .mistake {
    background: #a8500c;
  }
  .blunder {
    background: #a3241f;
  }
  .reason {
    display: block;
    margin-top: 0.2rem;
    font-size: 0.85rem;
    line-height: 1.25;
  }
</style>
