<!-- A feed's items, with a button for the next page. -->
<script lang="ts" generics="Item, Cursor">
  import type { Snippet } from 'svelte';
  import type { Portion, Source } from '../app/remote.svelte';
  import { words } from '../i18n/words';
  import Action from './Action.svelte';
  import List from './List.svelte';
  import Loaded from './Loaded.svelte';

  interface Props {
    feed: Source<Portion<Item, Cursor>> & { more: () => Promise<void> };
    item: Snippet<[Item]>;
    empty: Snippet;
  }

  const { feed, item, empty }: Props = $props();
  // The button outlasts the last page, or the keyboard's focus would vanish with it.
  let pressed = $state(false);

  function more() {
    pressed = true;
    return feed.more();
  }
</script>

<Loaded from={feed}>
  {#snippet children({ items, next })}
    {#if items.length}
      <List>
        {#each items as one, index (index)}{@render item(one)}{/each}
      </List>
      {#if next || pressed}
        <Action kind={next ? undefined : 'quiet'} run={more}>
          {next ? words().showMore : words().noMore}
        </Action>
      {/if}
    {:else}
      {@render empty()}
    {/if}
  {/snippet}
</Loaded>
