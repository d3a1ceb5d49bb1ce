<!-- What the result of an online match offers. -->
<script lang="ts">
  import { fetchRecord } from '../api/tables';
  import ShareButton from '../sharing/ShareButton.svelte';
  import RecordActions from '../trust/RecordActions.svelte';
  import Verdict from '../trust/Verdict.svelte';
  import { witnessOf } from '../trust/witness';
  import Rematch from './Rematch.svelte';
  import type { SeatState } from './state';
  import type { Conversation } from './talk/conversation.svelte';
  import Farewell from './talk/Farewell.svelte';

  const { id, table, talk }: { id: string; table: SeatState; talk?: Conversation } = $props();
</script>

<Verdict
  load={() => fetchRecord(id)}
  witness={witnessOf(id, table.seat)}
  totals={table.totals}
  disputePath="/history/{id}"
  logHash={table.result?.log_hash}
/>
{#if talk}<Farewell {talk} {table} />{/if}
<Rematch {table} />
<RecordActions load={() => fetchRecord(id)} name={id} replayPath="/t/{id}/replay" coached>
  <ShareButton tableId={id} />
</RecordActions>
