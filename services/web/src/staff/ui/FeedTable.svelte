<!-- A feed as a table, with a button for the next page. `cells` draws one item's. -->
<script lang="ts" generics="Item, Cursor">
  import type { Snippet } from 'svelte';
  import type { Person } from '../../api/schema';
  import type { Feed } from '../../app/remote.svelte';
  import { words } from '../../i18n/words';
  import Action from '../../ui/Action.svelte';
  import Loaded from '../../ui/Loaded.svelte';
  import MissingNames from './MissingNames.svelte';

  interface Props {
    feed: Feed<Item, Cursor>;
    caption: string;
    headings: string[];
    empty: string;
    cells: Snippet<[Item]>;
    /** The players whom an item names. */
    people?: (item: Item) => Person[];
  }

  const { feed, caption, headings, empty, cells, people }: Props = $props();
  // The button outlasts the last page, or the keyboard's focus would vanish with it.
  let pressed = $state(false);

  function more() {
    pressed = true;
    return feed.more();
  }
</script>

<Loaded from={feed}>
  {#snippet children({ items, next })}
    {#if people}<MissingNames people={items.flatMap(people)} />{/if}
    {#if items.length}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
      <div class="sideways" tabindex="0">
        <table class="grid">
          <caption class="unseen">{caption}</caption>
          <thead>
            <tr>
              {#each headings as heading (heading)}<th scope="col">{heading}</th>{/each}
            </tr>
          </thead>
          <tbody>
            {#each items as item, index (index)}<tr>{@render cells(item)}</tr>{/each}
          </tbody>
        </table>
      </div>
      {#if next || pressed}
        <Action kind={next ? undefined : 'quiet'} run={more}>
          {next ? words().showMore : words().noMore}
        </Action>
      {/if}
    {:else}
      <p class="muted">{empty}</p>
    {/if}
  {/snippet}
</Loaded>
