<!-- Asks for a knock-out's check-in. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import type { Tournament } from '../api/schema';
  import { checkIn } from '../api/tournaments';
  import { notices } from '../app/notices.svelte';
  import { router } from '../app/router.svelte';
  import { formatMoment } from '../i18n/formats';
  import { markRead } from '../inbox/reading';
  import { Live } from '../line/live.svelte';
  import { nameOf } from '../tournaments/describe';
  import { text as tournaments } from '../tournaments/text';
  import Action from '../ui/Action.svelte';
  import Call from './Call.svelte';
  import { isCheckIn } from './urgency';

  const entered = new Live('my_tournaments');
  const inbox = new Live('inbox');
  const dismissed = new SvelteSet<string>();
  const needsCheckIn = ({ status, entry }: Tournament) =>
    status === 'check_in' && entry?.status === 'registered';
  const due = $derived(
    entered.value?.tournaments.find(
      (one) =>
        needsCheckIn(one) &&
        !dismissed.has(one.tournament_id) &&
        !router.path.startsWith(`/tournaments/${one.tournament_id}`),
    ),
  );

  async function confirm(id: string) {
    await checkIn(id).finally(entered.reload);
    notices.say(tournaments().entries.checked_in);
  }

  $effect(() => {
    const answered = entered.value?.tournaments.filter((one) => one.entry?.status !== 'registered');
    const done = inbox.value?.notices.filter(
      (one) => isCheckIn(one) && answered?.some((it) => it.tournament_id === one.tournament_id),
    );
    untrack(() => markRead(done ?? []));
  });
</script>

{#if due}
  {const id = $derived(due.tournament_id)}
  <Call
    title={nameOf(due)}
    note={tournaments().starts(formatMoment(due.terms.starts_at_ms))}
    dismiss={async () => dismissed.add(id)}
  >
    <Action kind="primary" run={() => confirm(id)}>{tournaments().checkIn}</Action>
  </Call>
{/if}
