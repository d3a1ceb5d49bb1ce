<script lang="ts">
  import { untrack } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import { fetchNotices } from '../api/inbox';
  import type { Notice } from '../api/schema';
  import { Feed } from '../app/remote.svelte';
  import { visibility } from '../app/visibility.svelte';
  import { formatMoment } from '../i18n/formats';
  import { words } from '../i18n/words';
  import { line } from '../line/line';
  import { Live } from '../line/live.svelte';
  import Badge from '../ui/Badge.svelte';
  import Empty from '../ui/Empty.svelte';
  import FeedList from '../ui/FeedList.svelte';
  import Panel from '../ui/Panel.svelte';
  import Row from '../ui/Row.svelte';
  import Screen from '../ui/Screen.svelte';
  import { describe } from './describe';
  import { markRead } from './reading';
  import { text } from './text';

  const t = $derived(text());
  const entered = new Live('my_tournaments');
  // They keep their mark for as long as this page is open. One that is renewed has a new `seq`.
  const wereUnread = new SvelteSet<number>();
  const feed = new Feed(async (cursor?: string) => {
    const { notices, next } = await fetchNotices(cursor);
    return { items: notices, next };
  });

  function arrived(notice: Notice) {
    if (!feed.value) return void feed.reload();
    const others = feed.value.items.filter((one) => one.notice_id !== notice.notice_id);
    feed.set({ ...feed.value, items: [notice, ...others] });
  }

  $effect(() => line.onNotice(arrived));
  $effect(() => {
    const items = feed.value?.items ?? [];
    if (!visibility.isShown) return;
    untrack(() => {
      const unread = items.filter((one) => !one.read && !wereUnread.has(one.seq));
      for (const { seq } of unread) wereUnread.add(seq);
      markRead(unread.filter((one) => one.kind !== 'tournament_call' || !isOpenCall(one)));
    });
  });

  /** Its card stays until the player has gone to the match. */
  const isOpenCall = ({ until_ms }: Notice) => (until_ms ?? 0) > line.now();
</script>

<Screen title={words().screens.inbox}>
  <Panel>
    <FeedList {feed}>
      {#snippet item(notice)}
        {const { icon, title, note, href } = $derived(describe(notice, entered.value?.tournaments))}
        {const said = $derived([note, formatMoment(notice.at_ms)])}
        {const way = $derived(href === '/inbox' ? undefined : href)}
        {#if wereUnread.has(notice.seq)}
          <Row {icon} {title} href={way} notes={said}><Badge tone="brass">{t.isNew}</Badge></Row>
        {:else}
          <Row {icon} {title} href={way} notes={said} />
        {/if}
      {/snippet}
      {#snippet empty()}<Empty icon="bell" text={t.empty} />{/snippet}
    </FeedList>
  </Panel>
</Screen>
