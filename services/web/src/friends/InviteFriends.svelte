<!-- In a private room: the friends who are not in it yet. -->
<script lang="ts">
  import { fetchFriends } from '../api/friends';
  import type { Room } from '../api/schema';
  import { Remote } from '../app/remote.svelte';
  import Action from '../ui/Action.svelte';
  import Badge from '../ui/Badge.svelte';
  import FriendList from './FriendList.svelte';
  import { inviteTo, isInvited } from './inviting';
  import { text } from './text';

  const { room }: { room: Room } = $props();
  const FRESH_MS = 10_000;
  const t = $derived(text());
  const circle = new Remote(fetchFriends, { everyMs: () => FRESH_MS });
  const friends = $derived(
    circle.value?.friends.filter(({ name }) => !room.seats.some((one) => one?.name === name)) ?? [],
  );
</script>

{#if friends.length}
  <h2>{t.inviteFriends}</h2>
  <FriendList {friends}>
    {#snippet actions({ friend_id, name })}
      {#if isInvited(room.code, friend_id)}
        <Badge>{t.invited}</Badge>
      {:else}
        <Action label="{t.invite}: {name}" run={() => inviteTo(room.code, friend_id)}>
          {t.invite}
        </Action>
      {/if}
    {/snippet}
  </FriendList>
{/if}
