<!-- A side's players, one under the other. -->
<script lang="ts">
  import type { CrossTableSide } from '../../api/schema';
  import { words } from '../../i18n/words';
  import PlayerName from '../../players/PlayerName.svelte';

  const { side }: { side: CrossTableSide | undefined } = $props();
</script>

{#each side?.players ?? [] as { name, me }, index (index)}
  <span class="player">
    {#if name}<PlayerName {name} />{:else}{words().formerPlayer}{/if}
    {#if me}<span class="unseen">({words().you})</span>{/if}
  </span>
{/each}

<style>
  .player {
    display: block;
    overflow-wrap: anywhere;
  }
  /* Each name is a link, and needs room for a finger. */
  .player :global(a) {
    display: inline-block;
    min-width: 1.5rem;
    line-height: 1.5rem;
  }
</style>
