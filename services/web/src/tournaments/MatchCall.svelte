<!-- The player's next match: when it starts, whom it waits for, and the way to its table. -->
<script lang="ts">
  import type { MatchCall, Tournament } from '../api/schema';
  import { fetchTable } from '../api/tables';
  import { Remote } from '../app/remote.svelte';
  import { formatClock } from '../i18n/formats';
  import { line } from '../line/line';
  import { Live } from '../line/live.svelte';
  import { following } from '../lobby/following.svelte';
  import Panel from '../ui/Panel.svelte';
  import { callText, costOfLeaving } from './call-text';
  import GoToMatch from './GoToMatch.svelte';

  const { tournament, call }: { tournament: Tournament; call: MatchCall } = $props();
  const t = $derived(callText());
  const { tournament_id: id, terms } = $derived(tournament);
  const queue = new Live('queue');
  const seatedAt = $derived(queue.value?.table_id);
  const elsewhere = $derived(call.table_id ? undefined : seatedAt);
  const seat = new Remote(async () => (elsewhere ? fetchTable(elsewhere) : null));
  // The seat at the match's own table may be heard of before the call names it.
  const other = $derived(elsewhere && seat.value?.tournament_id !== id ? seat.value : null);
  const late = $derived(call.waiting_for.filter((who) => who !== 'you'));
  let now = $state(line.now());

  $effect(() => {
    const timer = setInterval(() => (now = line.now()), 500);
    return () => clearInterval(timer);
  });
  $effect(() => {
    following.isWayShown = !!other || call.table_id === seatedAt;
    return () => (following.isWayShown = false);
  });
</script>

{#snippet countdown(label: string, untilMs: number)}
  <p role="timer">{label} <b>{formatClock(untilMs - now)}</b></p>
{/snippet}

{#if !call.table_id || call.table_id === seatedAt}
  <Panel title={t.yourMatch}>
    {#if call.table_id}
      <p role="status"><strong>{t.ready}</strong></p>
      <GoToMatch tournamentId={id} tableId={call.table_id} />
    {:else if other}
      <p role="alert"><strong>{t.elsewhere[terms.players]}</strong></p>
      {@render countdown(t.timeLeft, call.until_ms)}
      <p>{costOfLeaving(other)}</p>
      <GoToMatch tournamentId={id} />
      <a class="button" href="/t/{other.table_id}">{t.backToOther}</a>
    {:else if late.length}
      {#each late as who (who)}
        <p role="status">
          {t.waitingFor[who === 'opponent' && terms.players === 4 ? 'opponents' : who]}
        </p>
      {/each}
      {@render countdown(t.timeLeft, call.until_ms)}
    {:else if now < call.starts_at_ms}
      {@render countdown(t.startsIn, call.starts_at_ms)}
    {:else}
      <p role="status">{t.seating}</p>
    {/if}
  </Panel>
{/if}

<style>
  [role='timer'] {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.5rem;
    padding: 0.4rem 0.75rem;
    border-radius: 0.75rem;
    background: var(--sunken);
  }
  b {
    font-size: 1.5rem;
    font-variant-numeric: tabular-nums;
  }
</style>
