<script lang="ts">
  import { isRefusal } from '../api/http';
  import { acceptRematch, declineRematch, fetchRematch } from '../api/matchmaking';
  import type { Rematch } from '../api/schema';
  import { admission } from '../account/admission.svelte';
  import { notices } from '../app/notices.svelte';
  import { poll } from '../app/poll';
  import { router } from '../app/router.svelte';
  import { quickPlay } from '../lobby/seating';
  import type { SeatState } from './state';
  import { text } from './text';

  const { table }: { table: SeatState } = $props();
  const t = $derived(text());
  const id = $derived(table.table_id);
  let rematch = $state.raw<Rematch>();
  let wasWanted = $state(false);
  let asked = false;
  let seated = false;
  const accepted = $derived(rematch?.accepted.includes(table.seat));
  const offered = $derived(!accepted && !!rematch?.accepted.length);
  // The same words whatever the cause, as that may be a block.
  const isOff = $derived(wasWanted && rematch?.available === false);

  function show(answer: Rematch | undefined) {
    // Someone who comes back to an old result is not carried off to the rematch that followed it.
    seated ||= !!answer?.table_id;
    wasWanted = !seated && (wasWanted || asked || !!answer?.accepted.length);
    if (answer?.table_id && (asked || accepted))
      router.go(`/t/${answer.table_id}`, { replace: true });
    else if (answer)
      rematch = answer.table_id ? { ...answer, available: false, accepted: [] } : answer;
  }

  function accept() {
    asked = true;
    admission.run(() => acceptRematch(id)).then(show, refused);
  }

  function refused(error: unknown) {
    if (isRefusal(error, 'rematch_unavailable'))
      show({ available: false, accepted: [], table_id: null });
    else notices.refuse(error);
  }

  $effect(() => {
    const tableId = id;
    const stop = poll(
      () => fetchRematch(tableId),
      show,
      () => (rematch = undefined),
    );
    return () => {
      stop();
      // Walking away must neither keep the others waiting nor leave an acceptance that seats the player later.
      if (!seated && (asked || location.pathname === '/')) declineRematch(tableId).catch(() => {});
    };
  });
</script>

<div class="row">
  {#if rematch?.available && !table.result?.voided}
    <button class="button primary" disabled={accepted} onclick={accept}>
      {accepted ? t.rematchWaiting : offered ? t.acceptRematch : t.rematch}
    </button>
  {/if}
  {#if table.tournament_id}
    <a class="button primary" href="/tournaments/{table.tournament_id}">{t.toTournament}</a>
  {:else if table.mode === 'quick' || table.mode === 'lounge'}
    <button class="button" onclick={() => quickPlay(table)}>{t.anotherTable}</button>
  {/if}
</div>
<p class={isOff ? 'muted' : 'unseen'} role="status">
  {isOff ? t.rematchOff : offered ? t.rematchOffered : ''}
</p>
