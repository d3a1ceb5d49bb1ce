<!-- The button with which a member sets up or removes their own. -->
<script lang="ts">
  import Dialog from '../../ui/Dialog.svelte';
  import { removeSecondFactor } from '../api/members';
  import { staff } from '../session.svelte';
  import CurrentPassword from '../ui/CurrentPassword.svelte';
  import Deed from '../ui/Deed.svelte';
  import CodeField from './CodeField.svelte';
  import SetUp from './SetUp.svelte';
  import { text } from './text';

  const t = $derived(text());
  let settingUp = $state(false);
  let password = $state('');
  let code = $state('');
  const close = () => (settingUp = false);
</script>

{#if staff.me?.second_factor}
  <Deed
    opener={t.name}
    kind="quiet"
    title={t.yoursIsOn}
    action={t.remove}
    done={t.removed}
    reset={() => (password = code = '')}
    submit={() => removeSecondFactor(password, code)}
    after={staff.know}
  >
    <p>{t.removing}</p>
    <CurrentPassword name="password" bind:value={password} />
    <CodeField bind:value={code} />
  </Deed>
{:else}
  <button class="button quiet" onclick={() => (settingUp = true)}>{t.name}</button>
  {#if settingUp}<Dialog title={t.setUp} onclose={close}><SetUp ondone={close} /></Dialog>{/if}
{/if}
