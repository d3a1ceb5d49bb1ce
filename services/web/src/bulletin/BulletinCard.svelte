<!-- A table has no room for banners, so there each piece of news passes by as a card. -->
<script lang="ts">
  import { visibility } from '../app/visibility.svelte';
  import Call from '../calls/Call.svelte';
  import { Live } from '../line/live.svelte';
  import { remember } from './last-maintenance';
  import { maintenanceId, seen } from './marks.svelte';
  import { shortened, text, wordsOf } from './text';

  /** It `waits` for a notice's card to pass, since the two together would cover the pile. */
  const { waits }: { waits: boolean } = $props();
  const PASSING_MS = 10_000;
  const t = $derived(text());
  const bulletin = new Live('bulletin');
  const shown = $derived.by(() => {
    if (waits) return undefined;
    const { maintenance, announcements = [] } = bulletin.value ?? {};
    const news = announcements.map((one) => ({
      id: one.announcement_id,
      title: t.announcement,
      note: wordsOf(one),
    }));
    if (maintenance) {
      const note = `${t.playOn} ${wordsOf(maintenance)}`;
      news.unshift({ id: maintenanceId(maintenance), title: t.maintenance, note });
    }
    return news.find((one) => !seen.has(one.id));
  });
  const shownId = $derived(shown?.id);

  $effect(() => {
    if (bulletin.value) remember(bulletin.value.maintenance);
  });
  $effect(() => {
    const id = shownId;
    if (!id || !visibility.isShown) return;
    const timer = setTimeout(() => seen.add(id), PASSING_MS);
    return () => clearTimeout(timer);
  });
</script>

{#if shown}
  {const { id, title, note } = $derived(shown)}
  <Call {title} note={shortened(note)} dismiss={async () => seen.add(id)} />
{/if}
