<!-- Asks for a knock-out's check-in, and takes the player to each of its matches. -->
<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity';
  import { fetchWhereabouts } from '../api/matchmaking';
  import type { Whereabouts } from '../api/schema';
  import { checkIn, fetchTournaments } from '../api/tournaments';
  import { attention } from '../app/attention.svelte';
  import { notices } from '../app/notices.svelte';
  import { poll } from '../app/poll';
  import { Remote } from '../app/remote.svelte';
  import { router } from '../app/router.svelte';
  import { formatMoment } from '../i18n/formats';
  import { nameOf } from '../tournaments/describe';
  import { text as tournaments } from '../tournaments/text';
  import Action from '../ui/Action.svelte';
  import Call from './Call.svelte';
  import { awaitsMatch, needsCheckIn, nextLookMs } from './summons';
  import { text } from './text';

  const mine = new Remote(async () => (await fetchTournaments('mine')).tournaments, {
    everyMs: nextLookMs,
  });
  const dismissed = new SvelteSet<string>();
  const due = $derived(
    mine.value?.find((one) => needsCheckIn(one) && !dismissed.has(one.tournament_id)),
  );
  const isAwaited = $derived(mine.value?.some(awaitsMatch));
  // Once for each table: a player who then walks off is not dragged back.
  let ledTo: string | undefined;

  function lead({ table_id }: Whereabouts) {
    if (!table_id || table_id === ledTo) return;
    ledTo = table_id;
    if (router.path === `/t/${table_id}`) return;
    notices.say(text().tableIsReady);
    router.go(`/t/${table_id}`);
  }

  async function confirm(id: string) {
    await checkIn(id).finally(mine.reload);
    notices.say(tournaments().entries.checked_in);
  }

  $effect(() => {
    if (isAwaited) return poll(fetchWhereabouts, lead, () => {});
  });
  $effect(() => {
    attention.lookAgain = mine.reload;
    return () => (attention.lookAgain = () => {});
  });
</script>

<svelte:document onvisibilitychange={() => document.hidden || mine.reload()} />

{#if due && !router.path.startsWith(`/tournaments/${due.tournament_id}`)}
  {const id = $derived(due.tournament_id)}
  <Call
    title={nameOf(due)}
    note={tournaments().starts(formatMoment(due.terms.starts_at_ms))}
    dismiss={async () => dismissed.add(id)}
  >
    <Action kind="primary" run={() => confirm(id)}>{tournaments().checkIn}</Action>
  </Call>
{/if}
