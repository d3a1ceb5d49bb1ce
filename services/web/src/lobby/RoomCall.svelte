<!-- Tells a room's member who is on another screen that somebody has come or gone. -->
<script lang="ts">
  import { router } from '../app/router.svelte';
  import Call from '../calls/Call.svelte';
  import { Live } from '../line/live.svelte';
  import { roomCodeIn } from './room-code';
  import { newsOf, type RoomNews } from './room-news';
  import { text } from './text';
  import type { Room } from '../api/schema';
  import { words } from '../i18n/words';

  const { code }: { code: string } = $props();
  const t = $derived(text());
  const room = new Live('room', () => code);
  const isOnScreen = $derived(router.path.startsWith('/r/') && roomCodeIn(router.path) === code);
  let news = $state.raw<RoomNews>();
  let before: Room | undefined;

  $effect(() => {
    const now = room.value;
    const latest = before && now && newsOf(before, now);
    if (isOnScreen || latest) news = isOnScreen ? undefined : latest;
    before = now ?? before;
  });
</script>

{#if news && room.value}
  <Call
    title={t.roomNews[news.kind](news.name ?? words().formerPlayer)}
    note={t.seatsTaken(room.value.seats.filter(Boolean).length, room.value.players)}
    dismiss={async () => (news = undefined)}
  >
    <a class="button primary" href={room.value.path}>{t.goBack}</a>
  </Call>
{/if}
