<!-- How a watched match ended, and where to go from it. -->
<script lang="ts">
  import type { Result } from '../api/schema';
  import { words } from '../i18n/words';
  import FinalScore from '../table/FinalScore.svelte';
  import ScoreSheet from '../table/ScoreSheet.svelte';
  import type { SeatState } from '../table/state';
  import { text as tableText } from '../table/text';
  import Dialog from '../ui/Dialog.svelte';
  import { describeEnd } from './narration';
  import { text } from './text';

  interface Props {
    table: SeatState;
    result: Result;
    tournamentPath?: string;
    onclose: () => void;
  }

  const { table, result, tournamentPath, onclose }: Props = $props();
  const t = $derived(text());
  const said = $derived(tableText());
</script>

<Dialog title={describeEnd(table)} {onclose}>
  {#if table.sheets.length}
    <FinalScore {table} winner={result.voided || result.by_forfeit ? null : result.winner} />
  {/if}
  {#if result.voided}<p>{said.voidedBySupport}</p>
  {:else if result.by_forfeit}<p>{t.forfeited}</p>
  {:else if result.winner === null}<p>{t.notPlayed}</p>{/if}
  {#if table.sheets.length}
    <details><summary>{said.sheet}</summary><ScoreSheet {table} /></details>
  {/if}
  {#if tournamentPath}
    <a class="button primary" href={tournamentPath}>{said.toTournament}</a>
  {/if}
  <a class={['button', { primary: !tournamentPath }]} href="/watch">{t.another}</a>
  <a class="button quiet" href="/">{words().toLobby}</a>
</Dialog>

<style>
  summary {
    padding: 0.15rem 0;
    font-weight: 600;
    cursor: pointer;
  }
</style>
