<!-- The last table's rematch, for a player who has closed its result. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { notices } from '../app/notices.svelte';
  import Call from '../calls/Call.svelte';
  import { Live } from '../line/live.svelte';
  import Action from '../ui/Action.svelte';
  import { rematchText } from './rematch-text';
  import { accept, decline, onResult, turnedDown } from './rematching.svelte';

  const { tableId }: { tableId: string } = $props();
  const t = $derived(rematchText());
  let isOver = $state(false);
  const rematch = new Live('rematch', () => (isOver ? undefined : tableId));
  const where = new Live('queue');
  const isWanted = $derived(!!rematch.value?.accepted.length && !rematch.value.table_id);
  const isShown = $derived(isWanted && !onResult.has(tableId));
  let isWaitHidden = $state(false);
  let wasWanted = false;

  function tellIfOff() {
    const { reason, table_id } = rematch.value!;
    const hasMovedOn = reason === 'moved_on' && (where.value?.ticket || where.value?.room_code);
    const knows = onResult.has(tableId) || turnedDown.has(tableId) || hasMovedOn;
    if (reason && wasWanted && !knows) notices.say(t.off[reason]);
    wasWanted = isWanted;
    isOver = !!table_id || reason === 'ran_out';
  }

  $effect(() => {
    if (rematch.value) untrack(tellIfOff);
  });
</script>

{#if isShown && !rematch.value?.has_accepted}
  <Call title={t.offered} note={t.sameTerms} dismiss={() => decline(tableId, rematch)}>
    <Action kind="primary" run={() => accept(tableId, rematch)}>{t.acceptShort}</Action>
  </Call>
{:else if isShown && !isWaitHidden}
  <Call title={t.asked} note={t.waiting} dismiss={async () => (isWaitHidden = true)}>
    <Action run={() => decline(tableId, rematch)}>{t.withdraw}</Action>
  </Call>
{/if}
