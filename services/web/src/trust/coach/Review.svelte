<!-- The coach's view of the whole match. Each card in it leads to its place in the replay. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Analysis, PlayReview } from '../../api/schema';
  import { formatNumber } from '../../i18n/bilingual';
  import { formatPercent } from '../../i18n/formats';
  import { text as tableText } from '../../table/text';
  import { text as replayText } from '../text';
  import { inTenths } from './figures';
  import Remark from './Remark.svelte';
  import SplitChart from './SplitChart.svelte';
  import { text } from './text';

  interface Props {
    analysis: Analysis;
    onshow: (play: PlayReview) => void;
    /** Under the mistakes. */
    children: Snippet;
  }

  const { analysis, onshow, children }: Props = $props();
  const t = $derived(text());
  const unchosen = $derived(
    analysis.hands.flatMap(({ plays }) => plays).filter((play) => play.played_by in t.playedBy),
  );
</script>

{#snippet list(reviews: PlayReview[])}
  <ol>
    {#each reviews as review (review)}
      <li>
        <button onclick={() => onshow(review)}>
          <small>{replayText().progress(review.hand, review.play)}</small>
          <Remark {review} />
        </button>
      </li>
    {/each}
  </ol>
{/snippet}

{#if analysis.accuracy !== null}
  <div class="figures felt">
    <p><b>{formatPercent(analysis.accuracy / 100)}</b> {t.accuracy}</p>
    <p><b>{formatNumber(inTenths(analysis.points_lost))}</b> {t.pointsLost}</p>
  </div>
  <p class="muted">{t.accuracyOf(analysis.choices)}</p>
{/if}
{#if unchosen.length}<p>{t.unchosen(unchosen.length)}</p>{/if}
{#if analysis.choices}
  <h3>{t.mistakes}</h3>
  {#if analysis.mistakes.length}{@render list(analysis.mistakes)}{:else}<p>{t.noMistakes}</p>{/if}
  {@render children()}
{/if}
<h3>{t.split}</h3>
<SplitChart {analysis} />
<p class="muted">{t.splitMeans}</p>
<h3>{t.everyCard}</h3>
<div>
  {#each analysis.hands as { hand, plays } (hand)}
    <details><summary>{tableText().hand(hand)}</summary>{@render list(plays)}</details>
  {/each}
</div>

<style>
  .figures {
    display: grid;
    grid-template-columns: 1fr 1fr;
    padding: 0.6rem;
    border-radius: 0.9rem;
    font-size: 0.85rem;
    text-align: center;
  }
  b {
    display: block;
    color: var(--brass);
    font: 700 1.9rem/1.1 var(--display);
  }
  h3 {
    font-size: 1.05rem;
  }
  .muted {
    margin-top: -0.4rem;
    font-size: 0.8rem;
  }
  ol {
    display: grid;
    gap: 0.35rem;
    padding: 0;
    list-style: none;
  }
  button {
    width: 100%;
    padding: 0.35rem 0.6rem 0.5rem;
    border: 1px solid var(--line);
    border-radius: 0.7rem;
    background: none;
    text-align: left;
    cursor: pointer;
  }
  button:hover {
    background: var(--sunken);
  }
  small {
    color: var(--muted);
    font-size: 0.75rem;
  }
  summary {
    padding: 0.25rem 0;
    cursor: pointer;
  }
</style>
