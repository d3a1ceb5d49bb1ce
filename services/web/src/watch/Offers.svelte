<!-- The featured table, and the tables at which friends play. -->
<script lang="ts">
  import List from '../ui/List.svelte';
  import Portrait from '../ui/Portrait.svelte';
  import Row from '../ui/Row.svelte';
  import FeaturedTable from './FeaturedTable.svelte';
  import type { TablesOnOffer } from './on-offer.svelte';
  import { text } from './text';
  import WatchLink from './WatchLink.svelte';

  const { offer, most = Infinity }: { offer: TablesOnOffer; most?: number } = $props();
  const t = $derived(text());
</script>

<div class="offers">
  {#if offer.featured}<FeaturedTable table={offer.featured} />{/if}
  {#if offer.ofFriends.length}
    <div class="stack" role="group" aria-label={t.friendsPlaying}>
      <p class="muted" aria-hidden="true">{t.friendsPlaying}</p>
      <List>
        {#each offer.ofFriends.slice(0, most) as { tableId, friends } (tableId)}
          {const names = $derived(friends.map(({ name }) => name).join(', '))}
          {const { name, frame, avatar } = $derived(friends[0]!)}
          <Row title={names} named>
            {#snippet leading()}<Portrait {name} {frame} {avatar} />{/snippet}
            <WatchLink {tableId} label={names} />
          </Row>
        {/each}
      </List>
      {#if offer.ofFriends.length > most}<a class="button quiet" href="/watch">{t.all}</a>{/if}
    </div>
  {/if}
</div>

<style>
  .offers {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr));
    align-items: start;
    gap: 0.875rem 1.5rem;
  }
  .stack {
    gap: 0.6rem;
  }
</style>
