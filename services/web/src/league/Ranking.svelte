<!-- A board, a page at a time: from the top, or around the player. -->
<script lang="ts" generics="Row">
  import type { Snippet } from 'svelte';
  import type { BoardPage } from '../api/league';
  import type { Board } from '../api/schema';
  import { Remote, type Source } from '../app/remote.svelte';
  import { formatNumber } from '../i18n/bilingual';
  import { Live } from '../line/live.svelte';
  import Icon from '../ui/Icon.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Table from '../ui/Table.svelte';
  import { whenChanged } from './changes.svelte';
  import { text } from './text';

  type Page = Omit<Board, 'rows' | 'my_rank'> & { rows: Row[] };

  interface Props {
    caption: string;
    /** Of the columns after the place and the name. */
    headings: string[];
    fetch: (page: BoardPage) => Promise<Page>;
    /** The page around the player, for a board of which the line keeps that fresh. */
    aroundMe?: Source<Page>;
    /** The board is loaded again when this changes. */
    edition?: unknown;
    /** Whether the player is on this board. */
    listed: boolean;
    first?: BoardPage;
    /** A list of names, with no column of places. */
    unranked?: boolean;
    row: Snippet<[Row]>;
    empty: Snippet;
  }

  const {
    caption,
    headings,
    fetch,
    aroundMe,
    edition,
    listed,
    first = {},
    unranked = false,
    row,
    empty,
  }: Props = $props();
  const t = $derived(text());
  let chosen = $state.raw<BoardPage>();
  const page = $derived(chosen ?? first);
  const live = $derived(page.around && aroundMe);
  const fetched: Source<Page | undefined> = new Remote(async () =>
    live ? undefined : fetch(page),
  );
  // The page that was shown stays until the next has come, and so does the keyboard's focus.
  const board: Source<Page> = $derived(
    live ?? {
      value: fetched.value ?? (fetched.problem ? undefined : aroundMe?.value),
      problem: fetched.problem,
      reload: fetched.reload,
    },
  );
  const standing = new Live('standing');
  whenChanged(() => standing.value, fetched.reload);
  whenChanged(() => edition, fetched.reload);

  function turnTo(cursor: string | null) {
    if (cursor) chosen = { cursor };
  }
</script>

<svelte:document onvisibilitychange={() => document.hidden || fetched.reload()} />

<Loaded from={board}>
  {#snippet children({ rows, total, next, previous })}
    {#if next || previous}
      <div class="pager">
        <button
          class="button square"
          aria-label={t.higher}
          aria-disabled={!previous}
          onclick={() => turnTo(previous)}
        >
          <Icon name="previous" />
        </button>
        <button class="button" onclick={() => (chosen = {})}>{t.top}</button>
        {#if listed}
          <button class="button" onclick={() => (chosen = { around: 'me' })}>{t.aroundMe}</button>
        {/if}
        <button
          class="button square"
          aria-label={t.lower}
          aria-disabled={!next}
          onclick={() => turnTo(next)}
        >
          <Icon name="next" />
        </button>
      </div>
    {/if}
    {#if rows.length}
      <Table
        {caption}
        headings={[...(unranked ? [] : [t.place]), t.player, ...headings]}
        nameAt={unranked ? 0 : 1}
      >
        {#each rows as one, index (index)}{@render row(one)}{/each}
      </Table>
      <p class="muted">{t.players(formatNumber(total))}</p>
    {:else}
      {@render empty()}
    {/if}
  {/snippet}
</Loaded>

<style>
  .pager {
    display: flex;
    gap: 0.4rem;
  }
  .button:not(.square) {
    flex: 1 1 auto;
    padding-inline: 0.4rem;
  }
  [aria-disabled='true'] {
    cursor: default;
    opacity: 0.4;
  }
</style>
