<script lang="ts">
  import { isRefusal, Refusal } from '../api/http';
  import { fetchWhereabouts, leaveQueue } from '../api/matchmaking';
  import type { Whereabouts } from '../api/schema';
  import { notices } from '../app/notices.svelte';
  import { poll } from '../app/poll';
  import { router } from '../app/router.svelte';
  import { describeSetup, words } from '../i18n/words';
  import { RULE_SETS } from '../rules/rulesets';
  import Page from '../ui/Page.svelte';
  import { followAfterwards } from './following';
  import { pathTo, quickPlay } from './seating';
  import { text } from './text';

  const t = $derived(text());
  let ticket = $state.raw<Whereabouts['ticket']>(null);
  let cancelled = false;

  function answered(where: Whereabouts) {
    const path = pathTo(where);
    if (path === '/queue') ticket = where.ticket;
    else if (!path && where.dropped && where.dropped.code !== 'ticket_lapsed')
      refused(new Refusal(where.dropped), where.dropped.lounge ? '/lounges' : '/');
    // The ticket lapsed while the phone slept, but the player is still here for a match.
    else if (!path && where.dropped && ticket && !cancelled)
      void quickPlay(ticket, { replace: true });
    else router.go(path ?? '/', { replace: true });
    if (!path) ticket = null;
  }

  function refused(error: unknown, path = '/') {
    notices.refuse(error);
    router.go(path, { replace: true });
  }

  async function cancel() {
    cancelled = true;
    try {
      const back = ticket?.lounge ? '/lounges' : '/';
      await leaveQueue();
      router.go(back, { replace: true });
    } catch (error) {
      // A table came first: the next poll leads there.
      if (!isRefusal(error, 'not_queued', 'already_seated')) refused(error);
    }
  }

  $effect(followAfterwards);
  $effect(() => poll(fetchWhereabouts, answered, refused));
  // The table should be ready to show the moment that it is found.
  void import('../table/OnlineTable.svelte').catch(() => {});
</script>

<Page title={t.searching}>
  <img src="/icon.svg" alt="" width="112" height="112" />
  {#if ticket}
    {#if ticket.lounge}<h2>{words().lounges[ticket.lounge]}</h2>{/if}
    <p class="what">{describeSetup(ticket)} · {t.waited(Math.floor(ticket.waited_ms / 1000))}</p>
    <p class="muted">
      {ticket.people_only || !RULE_SETS[ticket.rules].botsFillOnlineSeats
        ? t.waitingForPeople
        : t.botsMayFill}
    </p>
  {/if}
  <button class="button" onclick={cancel}>{words().cancel}</button>
</Page>

<style>
  img {
    margin: 1rem auto;
    border-radius: 50%;
    animation: breathe 1.8s ease-out infinite;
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
