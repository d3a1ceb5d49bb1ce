<script lang="ts">
  import { changePassword } from './api/members';
  import { text } from './text';
  import CurrentPassword from './ui/CurrentPassword.svelte';
  import Deed from './ui/Deed.svelte';
  import NewPassword from './ui/NewPassword.svelte';

  const t = $derived(text());
  let current = $state('');
  let chosen = $state('');
</script>

<Deed
  opener={t.password}
  kind="quiet"
  title={t.changePassword}
  action={t.change}
  done={t.passwordChanged}
  reset={() => (current = chosen = '')}
  submit={() => changePassword(current, chosen)}
>
  <CurrentPassword name="current_password" bind:value={current} />
  <NewPassword bind:value={chosen} />
</Deed>
