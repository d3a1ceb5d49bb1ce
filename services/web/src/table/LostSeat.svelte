<!-- In place of a match that goes on without the player. -->
<script lang="ts">
  import { words } from '../i18n/words';
  import { titled } from '../site/site.svelte';
  import Costs from './Costs.svelte';
  import { resultText } from './result-text';
  import type { SeatState } from './state';
  import { text } from './text';

  const { table }: { table: SeatState } = $props();
  const t = $derived(text());
</script>

<svelte:head><title>{titled(t.seatLost)}</title></svelte:head>

<main class="panel narrow stack" tabindex="-1" {@attach (main) => main.focus()}>
  <h1>{t.seatLost}</h1>
  <p role="status">{resultText().seatLost[table.left_because ?? 'unknown']}</p>
  <p>{t.itCost}</p>
  <Costs {table} />
  <p class="muted">{t.resultToCome}</p>
  {#if table.tournament_id}
    <a class="button primary" href="/tournaments/{table.tournament_id}">{t.toTournament}</a>
  {/if}
  <a class={['button', { primary: !table.tournament_id }]} href="/">{words().toLobby}</a>
</main>

<style>
  main {
    width: calc(100% - 1.5rem);
  }
</style>
