<script lang="ts">
  import { untrack } from 'svelte';
  import { session } from '../account/session.svelte';
  import type { SocketFrame } from '../api/frames';
  import { fetchWatchedTable } from '../api/watching';
  import { Later } from '../app/later.svelte';
  import { notices } from '../app/notices.svelte';
  import { router } from '../app/router.svelte';
  import { words } from '../i18n/words';
  import { Live } from '../line/live.svelte';
  import { pathTo, quickPlay } from '../lobby/seating';
  import { Pledger } from '../trust/pledger';
  import { OnlineLink } from './online-link';
  import { hasCompany } from './seats';
  import { isPublic } from './stakes';
  import type { TableFacts } from './state';
  import Table from './Table.svelte';
  import { Conversation } from './talk/conversation.svelte';
  import { text } from './text';

  const { id }: { id: string } = $props();
  const pledger = $derived(new Pledger(id));
  const conversation = $derived(new Conversation(id));
  const ending = new Later(() => import('./Afterwards.svelte'));
  const speech = new Later(() => import('./talk/voice/voice.svelte'));
  let company = $state(false);
  let seat = $state(0);
  let over = $state(false);
  let hasLeft = $state(false);
  // The table as last seen live, unless this player is the one who left it.
  let awaited: TableFacts | undefined;

  const link = $derived.by(() => {
    // Another tab may change who is signed in.
    void session.token;
    return new OnlineLink(id, observe, watchInstead);
  });
  const queue = new Live('queue');
  const counted = new Live('match', () => (over || hasLeft ? id : undefined));

  function observe(frame: SocketFrame) {
    if (frame.type === 'chat') return conversation.receive(frame);
    if (frame.type === 'voice') return void conversation.voice?.refresh();
    pledger.observe(frame);
    if (frame.type === 'state') {
      seat = frame.state.seat;
      hasLeft = !!frame.state.seats[seat]?.left;
      company = !hasLeft && hasCompany(frame.state);
      void conversation.voice?.refresh();
      if (company) conversation.catchUpQuietly();
    }
    const status =
      frame.type === 'state' ? frame.state.status : frame.type === 'match_ended' && frame.status;
    over ||= status === 'finished';
    // A table may be void by the time that the queue has led the player to it.
    if (frame.type === 'state' && (status === 'starting' || router.moved))
      awaited = frame.state.seats[frame.state.seat]?.left ? undefined : frame.state;
    if (frame.type === 'seat_left' && frame.seat === awaited?.seat) awaited = undefined;
    if (status !== 'void' || !awaited) return;
    const result =
      frame.type === 'state' ? frame.state.result : frame.type === 'match_ended' && frame.result;
    if (result && result.no_shows?.includes(awaited.seat)) return;
    void goOnFrom(awaited, !!result && result.void_reason === 'no_show');
  }

  /** Players hand their friends the address that they see. */
  async function watchInstead() {
    const here = router.path;
    const shown = await fetchWatchedTable(id).catch(() => null);
    if (shown && router.path === here) router.go(`/watch/${shown.table_id}`, { replace: true });
  }

  /** The server may have kept this player's place in the queue. */
  async function goOnFrom(table: TableFacts, somebodyMissed: boolean) {
    if (!isPublic(table)) return;
    const here = router.path;
    await queue.reload();
    const where = queue.problem ? undefined : queue.value;
    const path = where ? pathTo(where) : somebodyMissed ? '/queue' : null;
    if (router.path !== here || (!path && table.mode !== 'quick')) return;
    notices.say(path && somebodyMissed ? text().placeKept : text().requeued);
    if (path) router.go(path, { replace: true });
    else await quickPlay(table, { replace: true });
  }

  $effect(() => {
    if (over || !company || !speech.module) return;
    const voice = (conversation.voice = new speech.module.Voice(id, seat));
    untrack(() => void voice.refresh());
    return () => voice.close();
  });

  $effect(() => {
    const match = counted.value;
    if (match) untrack(() => link.counted({ isVoided: !!match.voided_at_ms }));
  });
</script>

{#key link}
  <Table {link} {conversation} onleaving={() => (awaited = undefined)}>
    {#snippet afterwards(table)}
      {#if table.status === 'finished' && ending.module}
        <ending.module.default {id} {table} talk={company ? conversation : undefined} />
      {:else if table.status === 'finished' && ending.failed}
        <button class="button" onclick={() => location.reload()}>{words().retry}</button>
      {/if}
    {/snippet}
  </Table>
{/key}
