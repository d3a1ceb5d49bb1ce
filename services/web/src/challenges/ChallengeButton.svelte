<!-- Challenges a friend or a recent opponent, or withdraws the challenge. For anybody else it shows nothing. -->
<script lang="ts">
  import { line } from '../line/line';
  import { Live } from '../line/live.svelte';
  import Action from '../ui/Action.svelte';
  import ChallengeDialog from './ChallengeDialog.svelte';
  import { dismiss } from './challenging';
  import { isRecent } from './recent';
  import { text } from './text';

  interface Props {
    /** A friend is found by this alone. */
    name: string;
    /** For one who is no friend: their seat in a match of the player's, and when it ended. */
    met?: { table_id: string; seat: number; at_ms: number };
  }

  const { name, met }: Props = $props();
  const t = $derived(text());
  const circle = new Live('friends');
  const challenges = new Live('challenges');
  const sent = $derived(challenges.value?.sent.find((one) => one.name === name));
  const whom = $derived.by(() => {
    const friend = circle.value?.friends.find((one) => one.name === name);
    if (friend) return { friend_id: friend.friend_id };
    if (met && challenges.value && isRecent(met.at_ms, challenges.value, line.now()))
      return { table_id: met.table_id, seat: met.seat };
  });
  let isChoosing = $state(false);
</script>

{#if sent || whom}
  {const action = $derived(sent ? t.withdraw : t.challenge)}
  <!-- One button for both, so that it keeps the focus. -->
  <Action label="{action}: {name}" run={async () => (sent ? dismiss(sent) : (isChoosing = true))}>
    {action}
  </Action>
{/if}
{#if isChoosing && whom}<ChallengeDialog {name} {whom} onclose={() => (isChoosing = false)} />{/if}
