<!-- The player's tier and place in the open week. -->
<script lang="ts">
  import type { LeagueWeek } from '../api/schema';
  import { formatChange, formatMoment, formatPlace } from '../i18n/formats';
  import { words } from '../i18n/words';
  import Figures from '../ui/Figures.svelte';
  import { text } from './text';

  const { week }: { week: LeagueWeek } = $props();
  const t = $derived(text());
  const w = $derived(words());
  const reached = $derived(week.tiers.indexOf(week.tier));
</script>

<div>
  <h2>{t.tierLeague(w.tiers[week.tier])}</h2>
  <p class="muted">{t.closes(formatMoment(week.ends_at_ms, 'short'))}</p>
</div>
<ol aria-label={t.tiers}>
  {#each week.tiers as tier, step (tier)}
    <li class={{ reached: step <= reached }} aria-current={step === reached ? 'step' : undefined}>
      <i style:height="{0.5 + step * 0.3}rem"></i><span lang="tr">{w.tiers[tier]}</span>
    </li>
  {/each}
</ol>
{#if week.place}
  {const { rank, points, move, prize } = $derived(week.place)}
  <Figures
    figures={[
      [t.yourPlace, formatPlace(rank)],
      [t.weekPoints, formatChange(points)],
    ]}
  />
  <p>{t.ifClosedNow[move]} {prize ? t.andPrize(w.chips(prize)) : ''}</p>
{/if}

<style>
  h2 {
    margin-bottom: 0.25rem;
    font-size: 1.6rem;
  }
  ol {
    display: flex;
    align-items: end;
    gap: 3px;
    padding: 0;
    list-style: none;
  }
  li {
    display: grid;
    flex: 1;
    gap: 0.2rem;
    color: var(--muted);
    font-size: 0.72rem;
    text-align: center;
  }
  i {
    border-radius: 0.3rem 0.3rem 0 0;
    background: #ffffff26;
  }
  .reached i {
    background: var(--brass);
  }
  [aria-current] {
    color: var(--ink);
    font-weight: 700;
  }
</style>
