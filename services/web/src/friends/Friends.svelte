<script lang="ts">
  import { session } from '../account/session.svelte';
  import * as api from '../api/friends';
  import type { Friend } from '../api/schema';
  import ChallengeButton from '../challenges/ChallengeButton.svelte';
  import RecentOpponents from '../challenges/RecentOpponents.svelte';
  import { words } from '../i18n/words';
  import { Live } from '../line/live.svelte';
  import { openRoomAnd } from '../lobby/seating';
  import Action from '../ui/Action.svelte';
  import Confirm from '../ui/Confirm.svelte';
  import Empty from '../ui/Empty.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Icon from '../ui/Icon.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Panel from '../ui/Panel.svelte';
  import Screen from '../ui/Screen.svelte';
  import WatchLink from '../watch/WatchLink.svelte';
  import { askToBeFriends, unlessGone } from './asking';
  import Blocked from './Blocked.svelte';
  import FriendList from './FriendList.svelte';
  import Requests from './Requests.svelte';
  import { text } from './text';

  const t = $derived(text());
  const w = $derived(words());
  const circle = new Live('friends');
  let username = $state('');
  let parting = $state.raw<Friend>();

  async function ask() {
    await askToBeFriends({ username: username.trim() });
    username = '';
    await circle.reload();
  }
</script>

<Screen title={w.screens.friends}>
  <Requests way="incoming" requests={circle.value?.incoming} changed={circle.reload} />
  <Panel>
    <Loaded from={circle}>
      {#snippet children({ friends })}
        {#if friends.length}
          <FriendList {friends}>
            {#snippet actions(friend)}
              {#if friend.presence !== 'at_table'}<ChallengeButton name={friend.name} />{/if}
              {#if friend.table_id}<WatchLink tableId={friend.table_id} label={friend.name} />{/if}
              <Action
                label="{t.invite}: {friend.name}"
                run={() => openRoomAnd((code) => api.invite(code, friend.friend_id))}
              >
                {t.invite}
              </Action>
              <button
                class="button quiet square"
                aria-label="{t.remove}: {friend.name}"
                onclick={() => (parting = friend)}
              >
                <Icon name="close" />
              </button>
            {/snippet}
          </FriendList>
        {:else}
          <Empty icon="people" text={t.none} />
        {/if}
      {/snippet}
    </Loaded>
  </Panel>
  <RecentOpponents />
  <Panel title={t.add} note={session.me ? t.yourName(session.me.username) : undefined}>
    <Form action={t.send} submit={ask}><Field label={t.theirName} bind:value={username} /></Form>
  </Panel>
  <Requests way="outgoing" requests={circle.value?.outgoing} changed={circle.reload} />
  <Blocked />
</Screen>

{#if parting}
  {const { name, friend_id } = $derived(parting)}
  <Confirm
    title={t.remove}
    action={t.remove}
    submit={() => api.unfriend(friend_id).catch(unlessGone).finally(circle.reload)}
    onclose={() => (parting = undefined)}
  >
    <p>{t.removeNote(name)}</p>
  </Confirm>
{/if}

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
