<!-- The lobby's way to the puzzles. For a player who solves them, it fetches new ones to have offline. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { session } from '../account/session.svelte';
  import { DAY_MS } from '../i18n/formats';
  import { dueOf } from './book';
  import { library } from './library.svelte';
  import { text } from './text';

  // An analysis is work for the server, so none is asked for on behalf of those who have lost interest.
  const INTEREST_MS = 14 * DAY_MS;

  const account = $derived(session.me?.account_id);

  async function gather() {
    library.noteAccount();
    if (!library.books.some((book) => (book.answered_at_ms ?? 0) > Date.now() - INTEREST_MS))
      return;
    const { gatherFromDevice, gatherFromServer } = await import('./gathering');
    await gatherFromDevice();
    if (account) await gatherFromServer(account);
  }

  $effect(() => {
    void account;
    // The puzzles' own page searches again, and tells of a failure.
    untrack(gather).catch(() => {});
  });
</script>

<a class="button" href="/puzzles">{text().link(dueOf(library.puzzles, Date.now()).length)}</a>
