<script lang="ts">
  import { session } from '../account/session.svelte';
  import { router } from '../app/router.svelte';
  import Action from '../ui/Action.svelte';
  import Confirm from '../ui/Confirm.svelte';
  import Icon from '../ui/Icon.svelte';
  import { text } from './text';

  const t = $derived(text());
  let asking = $state(false);
  const signOut = () => session.end().then(() => router.go('/'));
</script>

<Action run={async () => (session.isGuest ? (asking = true) : signOut())}>
  <Icon name="leave" />{t.signOut}
</Action>

{#if asking}
  <Confirm
    title={t.signOut}
    action={t.signOutForGood}
    submit={signOut}
    onclose={() => (asking = false)}
  >
    <p>{t.guestSignOut}</p>
  </Confirm>
{/if}
