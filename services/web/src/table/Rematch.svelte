<script lang="ts" module>
  import { SvelteSet } from 'svelte/reactivity';

  /** The tables at which the player has had time to be turned down. */
  const answerable = new SvelteSet<string>();
</script>

<script lang="ts">
  import { onMount } from 'svelte';
  import { Live } from '../line/live.svelte';
  import { rematchText } from '../lobby/rematch-text';
  import { accept, decline, onResult, turnedDown } from '../lobby/rematching.svelte';
  import { quickPlay } from '../lobby/seating';
  import { text as lobby } from '../lobby/text';
  import Action from '../ui/Action.svelte';
  import type { SeatState } from './state';
  import { text } from './text';

  const { table }: { table: SeatState } = $props();
  // A refusal that is there from the first moment would give a block away.
  const ANSWER_MS = 4000;
  const t = $derived(rematchText());
  const id = $derived(table.table_id);
  const rematch = new Live('rematch', () => (table.result?.voided ? undefined : id));
  const where = new Live('queue');
  const elsewhere = $derived(where.value?.table_id !== id && where.value?.table_id);
  const isTooSoon = $derived(rematch.value?.reason === 'declined' && !answerable.has(id));
  const isOpen = $derived(isTooSoon || (rematch.value?.available && !rematch.value.table_id));
  const isOffered = $derived(isOpen && !!rematch.value?.accepted.length);
  const status = $derived.by(() => {
    const { reason, has_accepted } = rematch.value ?? {};
    if (isOffered) return has_accepted ? t.asked : t.offered;
    return reason && !isTooSoon && !turnedDown.has(id) ? t.off[reason] : '';
  });

  const ask = () => accept(id, rematch).finally(() => answerable.add(id));

  $effect(() => {
    if (isOffered) answerable.add(id);
  });
  onMount(() => {
    const tableId = id;
    const timer = setTimeout(() => answerable.add(tableId), ANSWER_MS);
    onResult.add(tableId);
    return () => {
      clearTimeout(timer);
      onResult.delete(tableId);
    };
  });
</script>

<p class={{ unseen: !status }} role="status">{status}</p>
<div class="row">
  {#if isOpen}
    <Action kind="primary" run={ask}>
      {rematch.value?.has_accepted ? t.waiting : isOffered ? t.accept : t.ask}
    </Action>
    {#if isOffered}
      <Action run={() => decline(id, rematch)}>
        {rematch.value?.has_accepted ? t.withdraw : t.decline}
      </Action>
    {/if}
  {/if}
  {#if elsewhere}
    <a class="button primary" href="/t/{elsewhere}">{lobby().backToTable}</a>
  {:else if table.tournament_id}
    <a class="button primary" href="/tournaments/{table.tournament_id}">{text().toTournament}</a>
  {:else if table.mode === 'quick' || table.mode === 'lounge'}
    <button class="button" onclick={() => quickPlay(table)}>{text().anotherTable}</button>
  {/if}
</div>
