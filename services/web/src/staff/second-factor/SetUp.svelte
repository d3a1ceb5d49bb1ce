<!-- The two steps that turn a second factor on: the password, and then the app's first code. -->
<script lang="ts">
  import type { SecondFactorSecret } from '../../api/schema';
  import { notices } from '../../app/notices.svelte';
  import Form from '../../ui/Form.svelte';
  import { beginSecondFactor, confirmSecondFactor } from '../api/members';
  import { staff } from '../session.svelte';
  import CurrentPassword from '../ui/CurrentPassword.svelte';
  import CodeField from './CodeField.svelte';
  import { text } from './text';

  const { ondone }: { ondone?: () => void } = $props();
  const t = $derived(text());
  let password = $state('');
  let code = $state('');
  let begun = $state.raw<SecondFactorSecret>();

  async function confirm() {
    const member = await confirmSecondFactor(code);
    notices.say(t.isOn);
    ondone?.();
    staff.know(member);
  }
</script>

{#if !begun}
  <p>{t.why}</p>
  <Form action={t.begin} submit={async () => (begun = await beginSecondFactor(password))}>
    <CurrentPassword name="password" bind:value={password} />
  </Form>
{:else}
  <p>{t.scan}</p>
  <a href={begun.uri}><img src={begun.qr_code} alt={t.qrCode} /></a>
  <p>{t.orType} <code>{begun.secret.replace(/(.{4})(?=.)/g, '$1 ')}</code></p>
  <Form action={t.turnOn} submit={confirm}><CodeField takesFocus bind:value={code} /></Form>
{/if}

<style>
  a {
    align-self: center;
  }
  img {
    display: block;
    max-width: 100%;
  }
  code {
    display: block;
    font-size: 0.95em;
    user-select: all;
  }
</style>
