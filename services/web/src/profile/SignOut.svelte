<!-- It asks first if signing out would cost something, or may. -->
<script lang="ts">
  import { session } from '../account/session.svelte';
  import { signOut } from '../api/accounts';
  import { isRefusal } from '../api/http';
  import { router } from '../app/router.svelte';
  import { Live } from '../line/live.svelte';
  import { runningTable } from '../lobby/following.svelte';
  import Action from '../ui/Action.svelte';
  import Confirm from '../ui/Confirm.svelte';
  import Icon from '../ui/Icon.svelte';
  import { text } from './text';

  /** With `stays` the player remains on the page, and does not go to the lobby. */
  const { stays = false }: { stays?: boolean } = $props();
  const t = $derived(text());
  const place = new Live('queue');
  const costs = $derived(
    [
      session.isGuest !== false && (session.isGuest ? t.guestSignOut : t.unknownSignOut),
      runningTable(place.value) && t.seatedSignOut,
      (place.value?.ticket || place.value?.room_code) && t.waitingSignOut,
    ].filter(Boolean),
  );
  let asking = $state(false);

  async function end() {
    await signOut().catch((error) => {
      if (!isRefusal(error, 'unauthenticated')) throw error;
    });
    return true;
  }

  function leave() {
    const here = router.path;
    return session.leaveBy(end, () => stays || router.path !== here || router.go('/'));
  }
</script>

<Action run={async () => (costs.length ? (asking = true) : leave())}>
  <Icon name="leave" />{t.signOut}
</Action>

{#if asking}
  <Confirm
    title={t.signOut}
    action={session.isGuest ? t.signOutForGood : t.signOutAnyway}
    submit={leave}
    onclose={() => (asking = false)}
  >
    {#each costs as cost (cost)}<p>{cost}</p>{/each}
  </Confirm>
{/if}
