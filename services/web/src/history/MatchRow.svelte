<script lang="ts">
  import type { PastMatch } from '../api/schema';
  import { formatMoment } from '../i18n/formats';
  import Change from '../ui/Change.svelte';
  import Row from '../ui/Row.svelte';
  import { isWalkover, resultOf, setupOf, sidesOf, venueOf } from './describe';

  const { match }: { match: PastMatch } = $props();
  const sides = $derived(sidesOf(match));
  const rivals = $derived(sides[1]!.players.flatMap(({ name }) => name ?? []).join(', '));
</script>

<Row
  title="{resultOf(match)} · {venueOf(match)}"
  notes={[[setupOf(match), rivals].filter(Boolean).join(' · '), formatMoment(match.ended_at_ms)]}
  href="/history/{match.table_id}"
>
  {#snippet leading()}<i class={isWalkover(match) ? 'won' : match.result}></i>{/snippet}
  {#if match.result !== 'void'}
    <span class="score">{sides.map(({ total }) => total).join(' – ')}</span>
  {/if}
  {#if match.rated}<small><Change by={match.sp_change} unit="SP" /></small>{/if}
</Row>

<style>
  i {
    align-self: stretch;
    width: 5px;
    border-radius: 3px;
    background: var(--line);
  }
  .won {
    background: var(--good);
  }
  .lost,
  .left {
    background: var(--bad);
  }
  .score {
    font: 700 1.1rem/1.4 var(--display);
  }
</style>
