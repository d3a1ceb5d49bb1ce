<!-- Mute, block and report, for each of the other seats. -->
<script lang="ts">
  import { notices } from '../../app/notices.svelte';
  import { nameOf } from '../seats';
  import type { SeatState } from '../state';
  import type { Conversation } from './conversation.svelte';
  import ReportDialog from './ReportDialog.svelte';
  import { text } from './text';

  const { talk, table }: { talk: Conversation; table: SeatState } = $props();
  const t = $derived(text());
  const others = $derived(
    table.seats.flatMap(({ bot, deleted }, seat) =>
      seat === table.seat || bot || deleted ? [] : [seat],
    ),
  );
  let reporting = $state<number>();
  let reported = $state(false);

  const hide = (by: 'mutes' | 'blocks', seat: number, hidden: boolean) =>
    talk.setHidden(by, seat, hidden).catch(notices.refuse);
</script>

<details>
  <summary>{t.players}</summary>
  {#each others as seat (seat)}
    {const muted = $derived(talk.muted.includes(seat))}
    {const blocked = $derived(talk.blocked.includes(seat))}
    <div class="row" role="group" aria-label={nameOf(table, seat)}>
      <b>{nameOf(table, seat)}</b>
      <button class="button" onclick={() => hide('mutes', seat, !muted)}>
        {muted ? t.unmute : t.mute}
      </button>
      <button class="button" onclick={() => hide('blocks', seat, !blocked)}>
        {blocked ? t.unblock : t.block}
      </button>
      <button class="button" onclick={() => ([reporting, reported] = [seat, false])}>
        {t.report}
      </button>
    </div>
  {/each}
  <p class="muted" role="status">{reported ? t.reported : t.hiding}</p>
</details>

{#if reporting !== undefined}
  <ReportDialog
    tableId={talk.tableId}
    seat={reporting}
    known={talk.saidBy(reporting)}
    name={nameOf(table, reporting)}
    onclose={(sent) => ([reporting, reported] = [undefined, sent])}
  />
{/if}

<style>
  summary {
    padding: 0.2rem 0;
    color: var(--muted);
    font-size: 0.85rem;
    cursor: pointer;
  }
  .row {
    gap: 0.2rem 0.35rem;
    margin: 0.4rem 0;
  }
  b {
    flex-basis: 100%;
    overflow-wrap: anywhere;
  }
  .button {
    min-height: 2.25rem;
    padding: 0.2rem 0.4rem;
    font-size: 0.85rem;
  }
</style>
