<!-- What a waiting player can do to meet somebody, and to pass the time. -->
<script lang="ts">
  import { isRefusal } from '../api/http';
  import { changeTicket } from '../api/matchmaking';
  import type { Ticket, TicketChange } from '../api/schema';
  import { notices } from '../app/notices.svelte';
  import { router } from '../app/router.svelte';
  import { settings } from '../app/settings.svelte';
  import { refresh } from '../line/live.svelte';
  import { text as lobby } from '../lobby/text';
  import { beginLocalMatch, unfinishedMatch } from '../offline/saved-match';
  import { RULE_SETS } from '../rules/rulesets';
  import Action from '../ui/Action.svelte';
  import Toggle from '../ui/Toggle.svelte';
  import { text } from './text';
  import { waitsForPeople } from './ticket.svelte';

  const { ticket }: { ticket: Ticket } = $props();
  const t = $derived(text());
  /** What the player has asked for, until all of it is answered. */
  let asked = $state.raw<TicketChange>({});
  let turn = Promise.resolve();

  async function send(choices: TicketChange) {
    await changeTicket(choices).catch((error) => {
      // A table may have come first.
      if (!isRefusal(error, 'not_queued')) notices.refuse(error);
    });
    await refresh('queue');
  }

  /** One at a time, so that the last tap is the one that holds. */
  function change(choices: TicketChange): Promise<void> {
    asked = { ...asked, ...choices };
    const mine = turn.then(() => send(choices)).then(() => void (turn === mine && (asked = {})));
    return (turn = mine);
  }

  async function practise() {
    const { players, rules } = ticket;
    if (!waitsForPeople(ticket)) await change({ people_only: true });
    if (router.path !== '/queue') return;
    if (!unfinishedMatch())
      beginLocalMatch({ players, rules, target: settings.target }, settings.level);
    router.go('/practice', { replace: true });
  }
</script>

<div class="toggles">
  {#if RULE_SETS[ticket.rules].botsFillOnlineSeats}
    <Toggle
      bind:checked={
        () => asked.people_only ?? ticket.people_only, (people_only) => change({ people_only })
      }
    >
      {lobby().peopleOnly}
    </Toggle>
  {/if}
  {#if !ticket.lounge}
    <Toggle
      bind:checked={() => asked.any_rules ?? ticket.any_rules, (any_rules) => change({ any_rules })}
    >
      {lobby().anyRules}
    </Toggle>
  {/if}
</div>
<Action kind="primary" run={practise}>
  {waitsForPeople(ticket) ? t.practise : t.waitAndPractise}
</Action>
<p class="muted">{t.practiceNote}</p>

<style>
  .toggles {
    padding: 0.25rem 0.75rem;
    border-radius: 0.75rem;
    background: var(--sunken);
  }
  .toggles:not(:has(:global(label))) {
    display: none;
  }
  p {
    margin-top: -0.35rem;
    text-align: center;
  }
</style>
