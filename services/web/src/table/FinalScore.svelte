<script lang="ts">
  import Breakable from '../ui/Breakable.svelte';
  import { sideName, sidesOf } from './seats';
  import type { SeatState } from './state';

  /** `winner` is the side whose total is picked out. */
  const { table, winner }: { table: SeatState; winner: number | null } = $props();
</script>

<dl class="felt">
  {#each sidesOf(table) as side (side)}
    <div class={{ winner: winner === side }}>
      <dt><Breakable name={sideName(table, side)} /></dt>
      <dd>{table.totals[side]}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    padding: 0.4rem 0.9rem;
    border-radius: 0.9rem;
  }
  dl > div {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.75rem;
  }
  dt {
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  dd {
    font: 700 2.1rem/1.25 var(--display);
  }
  .winner dd {
    color: var(--brass);
  }
</style>
