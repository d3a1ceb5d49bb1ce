<!-- What a lost seat costs, whether that is still to come or has happened. -->
<script lang="ts">
  import { words } from '../i18n/words';
  import { isRated } from './stakes';
  import type { SeatState } from './state';
  import { text } from './text';

  const { table }: { table: SeatState } = $props();
  const t = $derived(text().costs);
</script>

<ul>
  {#if table.status !== 'starting'}
    <li>{t.loss}</li>
    {#if table.stake}<li>{t.stake(words().chips(table.stake))}</li>{/if}
    {#if isRated(table)}<li>{t.sp}</li>{/if}
  {/if}
  {#if table.mode === 'tournament'}<li>{table.players === 4 ? t.pairsPlace : t.place}</li>{/if}
</ul>

<style>
  ul {
    display: grid;
    gap: 0.25rem;
    padding-left: 1.25rem;
  }
</style>
