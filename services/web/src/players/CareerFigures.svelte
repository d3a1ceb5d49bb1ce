<script lang="ts">
  import type { PlayerProfile } from '../api/schema';
  import { formatNumber } from '../i18n/bilingual';
  import { formatPercent, formatPlace } from '../i18n/formats';
  import { text } from '../profile/text';
  import Figures from '../ui/Figures.svelte';

  const { profile }: { profile: PlayerProfile } = $props();
  const t = $derived(text());
  const { sp, rank, matches_played: played, matches_won: won } = $derived(profile);
</script>

<div>
  <Figures
    figures={[
      ['SP', formatNumber(sp)],
      [t.rank, rank ? formatPlace(rank) : '–'],
      ['Pişti', formatNumber(profile.pistis)],
    ]}
  />
  <Figures
    figures={[
      [t.played, formatNumber(played)],
      [t.won(formatPercent(won / (played || 1))), formatNumber(won)],
      [t.handsWon, formatNumber(profile.hands_won)],
    ]}
  />
</div>

<style>
  div {
    display: grid;
    gap: 0.4rem;
  }
</style>
