<script lang="ts">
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
  let asked = false;
  let seated = false;
  const accepted = $derived(rematch?.accepted.includes(table.seat));
  const offered = $derived(!accepted && !!rematch?.accepted.length);

  function show(answer: Rematch | undefined) {
    // Someone who comes back to an old result is not carried off to the rematch that followed it.
    seated ||= !!answer?.table_id;
    if (answer?.table_id && (asked || accepted))
      router.go(`/t/${answer.table_id}`, { replace: true });
    else if (answer)
      rematch = answer.table_id ? { ...answer, available: false, accepted: [] } : answer;
  }

  function accept() {
    asked = true;
    admission.run(() => acceptRematch(id)).then(show, notices.refuse);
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
<p class="unseen" role="status">{offered ? t.rematchOffered : ''}</p>
