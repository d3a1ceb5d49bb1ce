<!-- A table's replay with the coach beside it. The replay does not wait for the coach. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { session } from '../../account/session.svelte';
  import { fetchAnalysis } from '../../api/coach';
  import type { Analysis, PlayReview } from '../../api/schema';
  import { sentenceFor } from '../../i18n/refusals';
  import { words } from '../../i18n/words';
  import { formatPercent } from '../../i18n/formats';
  import { keepFinds } from '../../puzzles/gathering';
  import { library } from '../../puzzles/library.svelte';
  import { text as puzzleText } from '../../puzzles/text';
  import ShareButton from '../../sharing/ShareButton.svelte';
  import { hasSideColumn } from '../../table/TableLayout.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import Icon from '../../ui/Icon.svelte';
  import { OPENING, type Replayed } from '../replay-steps';
  import ReplayViewer from '../ReplayViewer.svelte';
  import Remark from './Remark.svelte';
  import Review from './Review.svelte';
  import { text } from './text';

  const { id, match }: { id: string; match: Replayed } = $props();
  const t = $derived(text());
  let analysis = $state.raw<Analysis>();
  let problem = $state.raw<unknown>();
  let moment = $state.raw(OPENING);
  let reviewOpen = $state(false);

  const review = $derived(
    analysis?.hands[moment.hand - 1]?.plays.find(({ play }) => play === moment.plays),
  );

  const hasPuzzles = $derived(
    library.puzzles.some((puzzle) => puzzle.id.startsWith(`${id}/`) && !puzzle.misses),
  );

  function ask() {
    problem = undefined;
    fetchAnalysis(id).then(
      (answer) => (analysis = answer),
      (error) => (problem = error),
    );
  }

  function show({ hand, play }: PlayReview) {
    moment = { hand, plays: play };
    reviewOpen = false;
  }

  untrack(ask);

  $effect(() => {
    const [account, judged] = [session.me?.account_id, analysis];
    if (account && judged) untrack(() => keepFinds(account, id, match.record, judged));
  });
</script>

{#snippet wholeReview()}
  {#if analysis}
    <Review {analysis} onshow={show}>
      {#if hasPuzzles}<a class="button" href="/puzzles">{puzzleText().tryThem}</a>{/if}
    </Review>
  {:else if problem}
    <p class="problem" role="alert">{sentenceFor(problem)}</p>
    <button class="button" onclick={ask}>{words().retry}</button>
  {:else}
    <p class="muted" role="status">{t.thinking}</p>
  {/if}
{/snippet}

{#snippet remark()}
  {#if review}<p class="remark"><Remark {review} /></p>
  {:else if analysis && moment.hand === 1 && !moment.plays && !hasSideColumn.current}
    <button class="button primary" onclick={() => (reviewOpen = true)}>
      {analysis.accuracy === null ? t.review : t.opening(formatPercent(analysis.accuracy / 100))}
    </button>
  {/if}
{/snippet}

<ReplayViewer {...match} bind:moment hinted={review?.best} note={remark}>
  {#snippet actions()}<ShareButton tableId={id} {moment} />{/snippet}
  {#snippet tools()}
    {#if !hasSideColumn.current}
      <button class="button quiet square" aria-label={t.coach} onclick={() => (reviewOpen = true)}>
        <Icon name="bulb" />
      </button>
    {/if}
  {/snippet}
  {#snippet side()}
    <section class="panel stack">
      <h2>{t.coach}</h2>
      {@render wholeReview()}
    </section>
  {/snippet}
</ReplayViewer>

{#if reviewOpen}
  <Dialog title={t.coach} onclose={() => (reviewOpen = false)}>{@render wholeReview()}</Dialog>
{/if}

<style>
  .remark {
    max-width: 28rem;
    padding: 0.4rem 0.6rem;
    border-radius: 0.7rem;
    background: var(--cream);
    box-shadow: 0 4px 16px #0006;
    color: #2b1b12;
    text-align: left;
  }
</style>
