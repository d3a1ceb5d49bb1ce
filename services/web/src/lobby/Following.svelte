<!-- On every screen: takes the player to a new table, and shows the way back to it. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { notices } from '../app/notices.svelte';
  import { router } from '../app/router.svelte';
  import { visibility } from '../app/visibility.svelte';
  import Call from '../calls/Call.svelte';
  import { Live } from '../line/live.svelte';
  import { following, runningTable } from './following.svelte';
  import RematchCall from './RematchCall.svelte';
  import RoomCall from './RoomCall.svelte';
  import { text } from './text';

  // Screens that lead on to a table, and to which Back should not return.
  const WAITING = /^\/(queue|r\/[^/]+|t\/[^/]+)$/;
  const t = $derived(text());
  const where = new Live('queue');
  const seatedAt = $derived(where.value?.table_id);
  const running = $derived(runningTable(where.value));
  const roomCode = $derived(where.value?.room_code);
  let dismissedOn = $state<string>();
  let lastPath = router.path;

  function lead(tableId: string) {
    const path = `/t/${tableId}`;
    if (router.path !== path) {
      // A forgotten tab must not sit down for a player who is on another device.
      if (!running || (!visibility.isShown && !following.isWaiting)) return;
      const wasWaiting = WAITING.test(router.path);
      if (!wasWaiting && router.moved) notices.say(t.tableIsReady);
      router.go(path, { replace: wasWaiting });
    }
    following.arrive(tableId);
  }

  $effect(() => {
    if (!where.value) return;
    // Whoever opens another page in a new tab during a match wants that page.
    const staysPut = !seatedAt || (router.path !== '/' && !following.isWaiting);
    if (following.lastTable === null && staysPut) following.arrive(seatedAt ?? '');
    else if (seatedAt && seatedAt !== following.lastTable) lead(seatedAt);
  });
  $effect(() => {
    const path = router.path;
    untrack(() => {
      // They may have given up the seat, and the event can lag.
      if (path !== lastPath && lastPath === `/t/${seatedAt}`) void where.reload();
      [lastPath, dismissedOn] = [path, undefined];
    });
  });
</script>

{#if running && router.path !== `/t/${running}` && dismissedOn !== router.path && !following.isWayShown}
  <Call title={t.running} note={t.runningNote} dismiss={async () => (dismissedOn = router.path)}>
    <a class="button primary" href="/t/{running}">{t.goBack}</a>
  </Call>
{/if}
{#if roomCode}
  {#key roomCode}<RoomCall code={roomCode} />{/key}
{/if}
{#if following.lastTable && where.value && !seatedAt}
  {#key following.lastTable}<RematchCall tableId={following.lastTable} />{/key}
{/if}
