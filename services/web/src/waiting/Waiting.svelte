<!-- On every screen: keeps a ticket during a practice, and says how the wait has ended. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { isRefusal } from '../api/http';
  import { joinQueue } from '../api/matchmaking';
  import type { Ticket, Whereabouts } from '../api/schema';
  import { fetchTable } from '../api/tables';
  import { notices } from '../app/notices.svelte';
  import { router } from '../app/router.svelte';
  import { words } from '../i18n/words';
  import { Live } from '../line/live.svelte';
  import { text } from './text';
  import { noteHeard } from './ticket.svelte';
  import WaitingBadge from './WaitingBadge.svelte';

  const where = new Live('queue');
  const isPractising = $derived(router.path === '/practice');
  let held: Ticket | null | undefined;
  let heldInPractice = false;

  /** The ticket lapsed while the phone slept, but the player is still here for a match. */
  async function queueAgain({ players, rules, lounge, people_only, any_rules }: Ticket) {
    await joinQueue({ players, rules, lounge, people_only, any_rules }).catch((error) => {
      // Another tab may have been quicker.
      if (!isRefusal(error, 'already_queued', 'already_seated')) notices.refuse(error);
    });
    await where.reload();
  }

  async function greet(tableId: string, ticket: Ticket, wasPractising: boolean) {
    const t = text();
    const kept = wasPractising ? t.practiceIsKept : '';
    if (kept) notices.say(kept);
    if (!ticket.any_rules) return;
    const { rules } = await fetchTable(tableId).catch(() => ticket);
    if (rules !== ticket.rules)
      notices.say(`${kept} ${t.otherRules(words().ruleSets[rules])}`.trim());
  }

  $effect(() => {
    const found = where.value;
    const practises = isPractising;
    if (found) untrack(() => follow(found, practises));
  });

  function follow({ ticket, table_id, dropped }: Whereabouts, practises: boolean) {
    const [lost, wasPractising] = [held, heldInPractice];
    [held, heldInPractice] = [ticket, practises];
    if (ticket) noteHeard(ticket);
    if (ticket || !lost) return;
    // Only a tab that has gone to the table asks about it, since asking counts as coming.
    if (table_id && router.path === `/t/${table_id}`) void greet(table_id, lost, wasPractising);
    else if (practises && dropped?.code === 'ticket_lapsed') void queueAgain(lost);
  }
</script>

{#if isPractising && where.value?.ticket}<WaitingBadge ticket={where.value.ticket} />{/if}
