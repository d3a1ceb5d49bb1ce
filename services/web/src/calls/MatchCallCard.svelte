<!-- A knock-out's call to a match, with the time that is left. -->
<script lang="ts">
  import { router } from '../app/router.svelte';
  import { formatClock } from '../i18n/formats';
  import { markRead } from '../inbox/reading';
  import { line } from '../line/line';
  import { Live } from '../line/live.svelte';
  import GoToMatch from '../tournaments/GoToMatch.svelte';
  import Call from './Call.svelte';
  import { text } from './text';

  const t = $derived(text());
  const inbox = new Live('inbox');
  const entered = new Live('my_tournaments');
  const queue = new Live('queue');
  const seatedAt = $derived(queue.value?.table_id);
  const call = $derived(inbox.value?.notices.find(({ kind }) => kind === 'tournament_call'));
  const tournament = $derived(
    entered.value?.tournaments.find((one) => one.tournament_id === call?.tournament_id),
  );
  let now = $state(line.now());

  // Once it has a table, the player is taken there.
  const note = $derived.by(() => {
    if (!call || call.table_id || router.path === `/tournaments/${call.tournament_id}`) return;
    const [starts, until] = [call.starts_at_ms ?? 0, call.until_ms ?? 0];
    if (until <= now) return;
    if (seatedAt) return t.comeWithin[tournament?.terms.players ?? 2](formatClock(until - now));
    return starts > now ? t.startsIn(formatClock(starts - now)) : t.aboutToStart;
  });

  $effect(() => {
    if (!call) return;
    now = line.now();
    const timer = setInterval(() => (now = line.now()), 1000);
    return () => clearInterval(timer);
  });
</script>

{#if call && note}
  {const shown = $derived(call)}
  <Call title={t.match} {note} isTimer dismiss={async () => markRead([shown])}>
    <GoToMatch tournamentId={shown.tournament_id!} tableId={shown.table_id} />
  </Call>
{/if}
