<!-- The newest unread notice. The rest wait their turn, or are read in the inbox. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Notice } from '../api/schema';
  import { router } from '../app/router.svelte';
  import { load, save } from '../app/storage';
  import { visibility } from '../app/visibility.svelte';
  import { shortened } from '../bulletin/text';
  import { describe } from '../inbox/describe';
  import { markRead } from '../inbox/reading';
  import { text } from '../inbox/text';
  import { Live } from '../line/live.svelte';
  import Call from './Call.svelte';
  import { hasOwnCard, isOutdated, isOvertaken, isToldAt, staysUntilRead } from './urgency';

  const { atTable, onshown }: { atTable: boolean; onshown: (isShown: boolean) => void } = $props();
  const PASSING_MS = 8000;
  // Of a backlog, the older ones are left to the inbox.
  const IN_A_ROW = 3;
  const REMEMBERED = 100;
  const t = $derived(text());
  const inbox = new Live('inbox');
  const entered = new Live('my_tournaments');
  const queue = new Live('queue');
  const unread = $derived(inbox.value?.notices ?? []);
  // Those that have had their turn on this device. They stay unread.
  let passed = $state.raw(load<string[]>('passed-notices') ?? []);

  const versionOf = ({ notice_id, seq }: Notice) => `${notice_id} ${seq}`;
  const waiting = $derived(
    unread.filter(
      (one) =>
        router.path !== '/inbox' &&
        !hasOwnCard(one) &&
        !isToldAt(router.path, one) &&
        (!passed.includes(versionOf(one)) || (staysUntilRead(one) && !atTable)),
    ),
  );
  const shown = $derived(waiting[0]);
  const shownId = $derived(shown && versionOf(shown));
  // At a table nothing covers the game for long.
  const isPassing = $derived(!!shown && (atTable || !staysUntilRead(shown)));

  $effect(() => onshown(!!shown));
  $effect(() => {
    const id = shownId;
    if (!id || !isPassing || !visibility.isShown) return;
    const timer = setTimeout(() => {
      passed = [id, ...waiting.slice(IN_A_ROW).map(versionOf), ...passed].slice(0, REMEMBERED);
      save('passed-notices', passed);
    }, PASSING_MS);
    return () => clearTimeout(timer);
  });
  $effect(() => {
    const told = unread.filter(
      (one) =>
        isToldAt(router.path, one) || isOutdated(one, queue.value) || isOvertaken(one, unread),
    );
    if (visibility.isShown) untrack(() => markRead(told));
  });
</script>

{#if shown}
  {const notice = $derived(shown)}
  {const { title, note, href } = $derived(describe(notice, entered.value?.tournaments))}
  <Call
    {title}
    note={notice.text ? shortened(note) : note}
    dismiss={async () => markRead([notice])}
  >
    {#snippet more()}
      {#if waiting.length > 1 && !atTable}<a href="/inbox">{t.more(waiting.length - 1)}</a>{/if}
    {/snippet}
    {#if href && href !== router.path && !atTable}
      <a class="button" {href} aria-label="{t.see}: {title}" onclick={() => markRead([notice])}>
        {t.see}
      </a>
    {/if}
  </Call>
{/if}
