<!-- The one tap that answers a call. It gives up another table only after saying what that costs. -->
<script lang="ts">
  import { endPractice, fetchTable, leaveTable } from '../api/tables';
  import { router } from '../app/router.svelte';
  import { Live } from '../line/live.svelte';
  import type { TableFacts } from '../table/state';
  import Action from '../ui/Action.svelte';
  import Confirm from '../ui/Confirm.svelte';
  import { callText, costOfLeaving } from './call-text';

  const { tournamentId, tableId }: { tournamentId: string; tableId?: string | null } = $props();
  const t = $derived(callText());
  const queue = new Live('queue');
  const seatedAt = $derived(queue.value?.table_id);
  let other = $state.raw<TableFacts>();

  function waitAtTournament(id: string) {
    if (router.path !== `/tournaments/${id}`) router.go(`/tournaments/${id}`);
  }

  async function go() {
    if (tableId) return router.go(`/t/${tableId}`);
    const id = tournamentId;
    const table = seatedAt ? await fetchTable(seatedAt) : undefined;
    if (!table || table.result || table.seats[table.seat]?.left) waitAtTournament(id);
    else if (table.tournament_id === id) router.go(`/t/${table.table_id}`);
    else other = table;
  }

  async function leave({ table_id, mode }: TableFacts) {
    const id = tournamentId;
    const from = router.path;
    await (mode === 'practice' ? endPractice : leaveTable)(table_id);
    // The match's table may have been quicker than this answer.
    if (router.path === from) waitAtTournament(id);
  }
</script>

<Action kind="primary" run={go}>{t.go}</Action>

{#if other && other.table_id === seatedAt}
  {const table = $derived(other)}
  <Confirm
    title={t.leaveTitle}
    action={t.leaveAndGo}
    submit={() => leave(table)}
    onclose={() => (other = undefined)}
  >
    <p>{costOfLeaving(table)}</p>
  </Confirm>
{/if}
