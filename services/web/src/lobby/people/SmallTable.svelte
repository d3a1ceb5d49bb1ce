<!-- A table from above, with a glass of tea before each stool that is taken. -->
<script lang="ts">
  const { seats, taken }: { seats: number; taken: number } = $props();
</script>

<svg viewBox="-24 -24 48 48" aria-hidden="true">
  <rect class="top" x="-13" y="-13" width="26" height="26" rx="5" />
  {#each { length: seats }, seat (seat)}
    <g transform="rotate({90 + (seat * 360) / seats})">
      <circle class={['stool', { taken: seat < taken }]} cy="19" r="4" />
      {#if seat < taken}<circle class="tea" cy="7" r="2.3" />{/if}
    </g>
  {/each}
</svg>

<style>
  svg {
    flex: none;
    width: 2.9rem;
    height: 2.9rem;
  }
  .top {
    fill: var(--cloth-middle);
    stroke: #7a4a2a;
    stroke-width: 2;
  }
  .stool {
    fill: none;
    stroke: var(--edge);
    stroke-dasharray: 2.1;
    stroke-width: 1.2;
  }
  .taken {
    fill: var(--accent);
    stroke: var(--accent);
    stroke-dasharray: none;
  }
  .tea {
    fill: #b5451b;
    stroke: var(--cream);
    stroke-width: 1.4;
  }
</style>
