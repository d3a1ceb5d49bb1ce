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
  // Closing the card answers nothing. It is back if the player accepts after all.
  let hiddenAs = $state<boolean>();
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

{#if isShown && hiddenAs !== rematch.value?.has_accepted}
  {const hasAccepted = $derived(rematch.value?.has_accepted)}
  <Call
    title={hasAccepted ? t.asked : t.offered}
    note={hasAccepted ? t.waiting : t.sameTerms}
    dismiss={async () => (hiddenAs = hasAccepted)}
  >
    <div>
      {#if !hasAccepted}
        <Action kind="primary" run={() => accept(tableId, rematch)}>{t.acceptShort}</Action>
      {/if}
      <Action run={() => decline(tableId, rematch)}>{hasAccepted ? t.withdraw : t.decline}</Action>
    </div>
  </Call>
{/if}

<style>
  div {
    display: grid;
    gap: 0.4rem;
  }
  div :global(.button) {
    padding-inline: 0.6rem;
  }
</style>
