<!-- How many puzzles wait. Opening it searches the latest matches for more. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { session } from '../account/session.svelte';
  import { formatNumber } from '../i18n/bilingual';
  import { formatDate } from '../i18n/formats';
  import { words } from '../i18n/words';
  import Empty from '../ui/Empty.svelte';
  import Figures from '../ui/Figures.svelte';
  import Panel from '../ui/Panel.svelte';
  import Screen from '../ui/Screen.svelte';
  import { dueOf } from './book';
  import { gatherFromDevice, gatherFromServer } from './gathering';
  import { library } from './library.svelte';
  import { text } from './text';

  const t = $derived(text());
  const account = $derived(session.me?.account_id);
  const kept = $derived(library.puzzles);
  const due = $derived(dueOf(kept, Date.now()));
  const later = $derived(kept.filter((puzzle) => !due.includes(puzzle)));
  const solved = $derived(library.books.reduce((sum, book) => sum + book.solved, 0));
  let searches = $state(0);
  let hasFailed = $state(false);

  async function search(gather: () => Promise<void>) {
    searches++;
    await gather().catch(() => (hasFailed = true));
    searches--;
  }

  function searchAll() {
    hasFailed = false;
    library.noteAccount();
    void search(gatherFromDevice);
    if (account) void search(gatherFromServer.bind(null, account));
  }

  $effect(() => {
    void account;
    untrack(searchAll);
  });
</script>

<Screen title={t.title} lead={t.lead}>
  <Panel>
    <Figures
      figures={[
        [t.waiting, formatNumber(due.length)],
        [t.later, formatNumber(later.length)],
        [t.solved, formatNumber(solved)],
      ]}
    />
    {#if due.length}
      <a class="button primary" href="/puzzles/solve">{t.start}</a>
    {:else if !searches}
      <Empty icon="bulb" text={t.none}><a class="button" href="/">{words().toLobby}</a></Empty>
    {/if}
    <p class="muted" role="status">
      {#if searches}{t.searching}{:else if hasFailed}{t.unreached}{/if}
      {#if later.length}{t.nextOn(formatDate(Math.min(...later.map((one) => one.due_ms))))}{/if}
      {t.onDevice}
    </p>
    {#if hasFailed && !searches}
      <button class="button" onclick={searchAll}>{words().retry}</button>
    {/if}
  </Panel>
</Screen>
