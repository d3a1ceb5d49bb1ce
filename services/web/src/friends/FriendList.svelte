<!-- Friends, those who could play now first. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Friend } from '../api/schema';
  import { words } from '../i18n/words';
  import PlayerName from '../players/PlayerName.svelte';
  import List from '../ui/List.svelte';
  import Portrait from '../ui/Portrait.svelte';
  import Row from '../ui/Row.svelte';
  import { text } from './text';

  const { friends, actions }: { friends: Friend[]; actions: Snippet<[Friend]> } = $props();
  const ORDER = ['online', 'at_table', 'offline'];
  const sorted = $derived(
    friends.toSorted(
      (a, b) =>
        ORDER.indexOf(a.presence) - ORDER.indexOf(b.presence) || a.name.localeCompare(b.name, 'tr'),
    ),
  );
</script>

<List>
  {#each sorted as friend (friend.friend_id)}
    <Row
      title={friend.name}
      named
      notes={[text().presence[friend.presence], words().level(friend.level)]}
    >
      {#snippet heading()}<PlayerName name={friend.name} />{/snippet}
      {#snippet leading()}
        <span class="portrait">
          <Portrait name={friend.name} frame={friend.frame} avatar={friend.avatar} /><i
            class={friend.presence}
          ></i>
        </span>
      {/snippet}
      <span class="actions">{@render actions(friend)}</span>
    </Row>
  {/each}
</List>

<style>
  .portrait {
    position: relative;
    display: grid;
  }
  .online,
  .at_table {
    position: absolute;
    inset: auto -3px -3px auto;
    width: 1rem;
    height: 1rem;
    border: 2px solid var(--surface);
    border-radius: 50%;
    background: #2e9e62;
  }
  .at_table {
    background: #d99a1e;
  }
  .actions {
    display: flex;
    align-items: center;
    gap: 0.25rem;
    font-size: 0.9rem;
  }
  .actions :global(.button) {
    width: auto;
    padding-inline: 0.5rem;
  }
  .actions :global(.square) {
    margin-right: -0.5rem;
  }
</style>
