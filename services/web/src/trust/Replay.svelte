<!-- Loads a finished match: a table's, or with no id the last one played on this device. -->
<script lang="ts">
  import { isRefusal, Refusal } from '../api/http';
  import { fetchRecord, fetchTable } from '../api/tables';
  import { sentenceFor } from '../i18n/refusals';
  import { words } from '../i18n/words';
  import { localSeats, recordOf } from '../offline/local-match';
  import { savedMatch } from '../offline/saved-match';
  import CoachedReplay from './coach/CoachedReplay.svelte';
  import ReplayViewer from './ReplayViewer.svelte';
  import { text } from './text';

  const { id }: { id?: string } = $props();

  async function load() {
    if (id) {
      const [record, { seats, seat }] = await Promise.all([fetchRecord(id), fetchTable(id)]);
      return { record, seats, seat, back: `/t/${id}`, linksNames: true };
    }
    const saved = savedMatch();
    if (!saved?.over) throw new Refusal({ code: saved ? 'match_not_over' : 'not_found' });
    return { record: recordOf(saved), seats: localSeats(saved), seat: 0, back: '/practice' };
  }
</script>

{#await load() then match}
  {#if id}<CoachedReplay {id} {match} />{:else}<ReplayViewer {...match} />{/if}
{:catch error}
  <main class="panel narrow stack" tabindex="-1">
    <h1>{text().replay}</h1>
    <p role="alert">{isRefusal(error, 'table_not_found') ? text().notYours : sentenceFor(error)}</p>
    <a class="button" href="/">{words().toLobby}</a>
  </main>
{/await}
