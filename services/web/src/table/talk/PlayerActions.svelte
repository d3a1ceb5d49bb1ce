<!-- Report and Block, for another player of a finished match. -->
<script lang="ts">
  import { fetchSaidBy, setHidden } from '../../api/chat';
  import { Remote } from '../../app/remote.svelte';
  import Action from '../../ui/Action.svelte';
  import ReportDialog from './ReportDialog.svelte';
  import { text } from './text';

  const { tableId, seat, name }: { tableId: string; seat: number; name: string } = $props();
  const t = $derived(text());
  const player = new Remote(() => fetchSaidBy(tableId, seat));
  const said = $derived(player.value?.said ?? []);
  const isBlocked = $derived(!!player.value?.isBlocked);
  let reporting = $state(false);
  let reported = $state(false);

  async function toggleBlock() {
    const wanted = !isBlocked;
    await setHidden(tableId, 'blocks', seat, wanted);
    player.set({ said, isBlocked: wanted });
    reported = false;
  }
</script>

<div role="group" aria-label={name}>
  <div class="row">
    <button class="button" onclick={() => ([reporting, reported] = [true, false])}>
      {t.report}
    </button>
    <Action run={toggleBlock}>{isBlocked ? t.unblock : t.block}</Action>
  </div>
  <p class="muted" role="status">{reported ? t.reported : isBlocked ? t.blocked : ''}</p>
</div>

{#if reporting}
  <ReportDialog
    {tableId}
    {seat}
    {name}
    known={said}
    onclose={(sent) => ([reporting, reported] = [false, sent])}
  />
{/if}

<style>
  .row {
    margin: 0.4rem 0;
  }
</style>
