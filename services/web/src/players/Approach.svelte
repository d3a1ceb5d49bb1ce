<!-- What the reader can do about another player. -->
<script lang="ts">
  import ChallengeButton from '../challenges/ChallengeButton.svelte';
  import { askToBeFriends } from '../friends/asking';
  import { text as friends } from '../friends/text';
  import { Live } from '../line/live.svelte';
  import Action from '../ui/Action.svelte';
  import Icon from '../ui/Icon.svelte';
  import WatchLink from '../watch/WatchLink.svelte';
  import { text } from './text';

  const { name }: { name: string } = $props();
  const t = $derived(text());
  const circle = new Live('friends');
  const isNamed = (one: { name: string }) => one.name === name;
  const friend = $derived(circle.value?.friends.find(isNamed));
  const hasAsked = $derived(circle.value?.incoming.some(isNamed));
</script>

{#if friend}
  <p class="muted">{t.yourFriend} · {friends().presence[friend.presence]}</p>
  <div class="row">
    <ChallengeButton {name} />
    {#if friend.table_id}<WatchLink tableId={friend.table_id} label={name} />{/if}
  </div>
{:else if circle.value?.outgoing.some(isNamed)}
  <p class="muted">{t.requestWaits}</p>
{:else if circle.value}
  <Action kind="primary" run={() => askToBeFriends({ username: name }).finally(circle.reload)}>
    <Icon name="befriend" />{hasAsked ? t.acceptFriend : t.addFriend}
  </Action>
{/if}
