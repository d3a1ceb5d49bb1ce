<!-- What each card of a puzzle costs, and why the best is best. -->
<script lang="ts">
  import CardFace from '../cards/CardFace.svelte';
  import { formatChange } from '../i18n/formats';
  import type { Card } from '../rules/cards';
  import { inTenths } from '../trust/coach/figures';
  import { DAYS_UNTIL_AGAIN } from './book';
  import { bestOf, type Puzzle } from './puzzle';
  import { text } from './text';

  const { puzzle, chosen, reason }: { puzzle: Puzzle; chosen: Card; reason?: string } = $props();
  const t = $derived(text());
</script>

<ol aria-label={t.worth}>
  {#each puzzle.options as { card, points_lost } (card)}
    <li class={{ best: card === bestOf(puzzle), chosen: card === chosen }}>
      <CardFace {card} />
      <b>{points_lost ? t.points(formatChange(-inTenths(points_lost))) : t.free}</b>
      {#if card === chosen}<small>{t.chosen}</small>{/if}
      {#if card === puzzle.played}<small>{t.inMatch}</small>{/if}
    </li>
  {/each}
</ol>
<p>{reason ?? t.estimate}</p>
{#if chosen !== bestOf(puzzle)}<p class="muted">{t.comesBack(DAYS_UNTIL_AGAIN)}</p>{/if}

<style>
  ol {
    --card: min(15vw, 4.5rem);
    display: flex;
    justify-content: center;
    gap: 0.25rem;
    padding: 0;
    list-style: none;
  }
  li {
    display: grid;
    flex: 0 1 6rem;
    align-content: start;
    justify-items: center;
    gap: 0.2rem;
    padding: 0.4rem 0.15rem;
    border: 2px solid transparent;
    border-radius: 0.7rem;
    font-size: 0.8rem;
    line-height: 1.2;
    text-align: center;
  }
  .chosen {
    border-color: var(--muted);
  }
  .best {
    background: #17603f;
    color: #fff;
  }
  small {
    font-size: 0.72rem;
  }
</style>
