<!-- A board, a page at a time: from the top, or around the player. -->
<script lang="ts" generics="Row">
  import type { Snippet } from 'svelte';
  import type { BoardPage } from '../api/league';
  import type { Board } from '../api/schema';
  import { Remote } from '../app/remote.svelte';
  import { formatNumber } from '../i18n/bilingual';
  import Icon from '../ui/Icon.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Table from '../ui/Table.svelte';
  import { text } from './text';

  interface Props {
    caption: string;
    /** Of the columns after the place and the name. */
    headings: string[];
    fetch: (page: BoardPage) => Promise<Omit<Board, 'rows' | 'my_rank'> & { rows: Row[] }>;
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
    listed,
    first = {},
    unranked = false,
    row,
    empty,
  }: Props = $props();
  const FRESH_MS = 20_000;
  const t = $derived(text());
  let chosen = $state.raw<BoardPage>();
  const board = new Remote(() => fetch(chosen ?? first), { everyMs: () => FRESH_MS });

  function turnTo(cursor: string | null) {
    if (cursor) chosen = { cursor };
  }
</script>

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
