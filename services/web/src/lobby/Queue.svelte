<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import { session } from '../account/session.svelte';
  import { isRefusal } from '../api/http';
  import { leaveQueue } from '../api/matchmaking';
  import type { Ticket, Whereabouts } from '../api/schema';
  import { router } from '../app/router.svelte';
  import { formatClock } from '../i18n/formats';
  import { sentenceFor } from '../i18n/refusals';
  import { describeSetup, words } from '../i18n/words';
  import { Live } from '../line/live.svelte';
  import Logo from '../site/Logo.svelte';
  import { hasOwnLogo } from '../site/site.svelte';
  import Action from '../ui/Action.svelte';
  import Page from '../ui/Page.svelte';
  import OthersWaiting from '../waiting/OthersWaiting.svelte';
  import { Stopwatch, waitsForPeople } from '../waiting/ticket.svelte';
  import TicketChoices from '../waiting/TicketChoices.svelte';
  import { following } from './following.svelte';
  import { pathTo, quickPlay } from './seating';
  import { text } from './text';

  const t = $derived(text());
  const where = new Live('queue');
  const ticket = $derived(where.value?.ticket);
  const waited = new Stopwatch(() => ticket);
  // What was known before this screen opened may be the table that the player has just left.
  let isFresh = $state(false);
  let held: Ticket | null | undefined;
  let cancelled = false;

  async function moveOn(found: Whereabouts) {
    const [path, lost] = [pathTo(found), held];
    held = found.ticket;
    if (path === '/queue') return;
    // The ticket lapsed while the phone slept, but the player is still here for a match.
    if (lost && found.dropped?.code === 'ticket_lapsed' && !cancelled) {
      await quickPlay(lost, { replace: true });
      if (where.value?.ticket) return;
    }
    const back = (lost ?? found.dropped)?.lounge ? '/lounges' : '/';
    if (router.path === '/queue') router.go(path ?? back, { replace: true });
  }

  async function cancel() {
    cancelled = true;
    await leaveQueue().catch((error) => {
      // A table may have come first.
      if (!isRefusal(error, 'not_queued')) throw error;
    });
    await where.reload();
  }

  $effect(() => {
    const found = where.value;
    if (!session.token) router.go('/', { replace: true });
    else if (found && (isFresh || found.ticket)) void untrack(() => moveOn(found));
  });
  onMount(() => {
    following.isWaiting = true;
    void where.reload().then(() => (isFresh = true));
  });
  // The table should be ready to show the moment that it is found.
  void import('../table/OnlineTable.svelte').catch(() => {});
</script>

<Page title={t.searching}>
  <div class={['logo', { round: !hasOwnLogo() }]}><Logo /></div>
  {#if ticket}
    {#if ticket.lounge}<h2>{words().lounges[ticket.lounge]}</h2>{/if}
    <p class="what">
      {describeSetup(ticket)} · {waited.seconds < 60
        ? t.waited(waited.seconds)
        : formatClock(waited.seconds * 1000)}
    </p>
    <p class="muted">
      {waitsForPeople(ticket) ? t.waitingForPeople : t.botsMayFill}
    </p>
    <TicketChoices {ticket} />
  {/if}
  {#if where.problem}<p class="problem" role="status">{sentenceFor(where.problem)}</p>{/if}
  <Action run={cancel}>{words().cancel}</Action>
  {#if ticket && waitsForPeople(ticket)}<OthersWaiting {ticket} where={where.value} />{/if}
</Page>

<style>
  .logo {
    --logo-height: 112px;
    --logo-width: 112px;
    display: flex;
    margin: 1rem auto;
    border-radius: 1rem;
    animation: breathe 1.8s ease-out infinite;
  }
  .round {
    overflow: hidden;
    border-radius: 50%;
  }
  h2,
  p {
    text-align: center;
  }
  .what {
    font-weight: 600;
    font-variant-numeric: tabular-nums;
  }
  @keyframes breathe {
    from {
      box-shadow: 0 0 0 0 #d9a04ecc;
    }
    to {
      box-shadow: 0 0 0 1.4rem #d9a04e00;
    }
  }
</style>
