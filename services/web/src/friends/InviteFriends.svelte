<!-- In a private room: the friends who are not in it yet, and how each has answered. -->
<script lang="ts">
  import { invite } from '../api/friends';
  import type { Room } from '../api/schema';
  import { Live } from '../line/live.svelte';
  import Action from '../ui/Action.svelte';
  import FriendList from './FriendList.svelte';
  import { text } from './text';

  const { room, oninvited }: { room: Room; oninvited: () => Promise<void> } = $props();
  const t = $derived(text());
  const circle = new Live('friends');
  const friends = $derived(
    circle.value?.friends.filter(({ name }) => !room.seats.some((one) => one?.name === name)) ?? [],
  );
  const statusOf = (id: string) => room.invitations.find((one) => one.friend_id === id)?.status;
</script>

{#if friends.length}
  <h2>{t.inviteFriends}</h2>
  <FriendList {friends}>
    {#snippet actions({ friend_id, name })}
      {const status = $derived(statusOf(friend_id))}
      {const answer = $derived(
        status && { waiting: t.invited, dismissed: t.notComing, withdrawn: '' }[status],
      )}
      {const action = $derived(answer ? t.inviteAgain : t.invite)}
      <div>
        <span role="status">{answer}</span>
        <Action label="{action}: {name}" run={() => invite(room.code, friend_id).then(oninvited)}>
          {action}
        </Action>
      </div>
    {/snippet}
  </FriendList>
{/if}

<style>
  div {
    display: grid;
    justify-items: center;
  }
  span {
    font-weight: 600;
  }
</style>
