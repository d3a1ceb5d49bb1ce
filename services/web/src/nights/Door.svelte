<!-- Among a tournament's facts: who holds it, and who may enter. -->
<script lang="ts">
  import type { Tournament } from '../api/schema';
  import { doorOf, hostOf } from './describe';
  import { text } from './text';

  const { tournament }: { tournament: Tournament } = $props();
  const facts = $derived([hostOf(tournament), doorOf(tournament)].filter(Boolean).join(' · '));
</script>

{#if facts}<p>{facts}</p>{/if}
{#if tournament.host}<p class="muted">{text().noStakes}</p>{/if}

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
