<script lang="ts">
  import { signIn } from '../api/accounts';
  import { isRefusal } from '../api/http';
  import { words } from '../i18n/words';
  import ProviderButton from '../provider/ProviderButton.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Page from '../ui/Page.svelte';
  import { text } from './entry-text';
  import GuestAtStake from './GuestAtStake.svelte';
  import LeaveGuest from './LeaveGuest.svelte';
  import { goOn, withReturn } from './next';
  import { session } from './session.svelte';
  import SignedIn from './SignedIn.svelte';
  import SignUpLink from './SignUpLink.svelte';
  import WhoGetsIn from './WhoGetsIn.svelte';

  const t = $derived(text());
  const w = $derived(words());
  let username = $state('');
  let password = $state('');
  let asking = $state(false);
  let done = $state(false);

  async function submit() {
    if (session.token) asking = true;
    else await send();
  }

  async function send() {
    const entry = await signIn(username.trim(), password).catch((error) => {
      const token = isRefusal(error, 'account_banned') && error.problem.token;
      // It must not take the place of a guest's token, which is that guest's only way in.
      if (!token || session.token) throw error;
      return { token };
    });
    done = true;
    await session.begin(entry);
    goOn();
  }
</script>

{#if session.me && !session.me.guest && !done}
  <SignedIn name={session.me.username} />
{:else}
  <Page title={w.signIn}>
    <ProviderButton />
    {#if session.isGuest && !done}<GuestAtStake />{/if}
    <Form action={w.signIn} {submit}>
      <Field label={t.username} autocomplete="username" bind:value={username} />
      <Field
        label={t.password}
        type="password"
        autocomplete="current-password"
        bind:value={password}
      />
    </Form>
    <a class="button quiet" href={withReturn('/forgot')}>{t.forgot}</a>
    <WhoGetsIn />
    <SignUpLink kind="quiet" />
  </Page>
  {#if asking && !done}
    <LeaveGuest submit={send} onclose={() => (asking = false)} />
  {/if}
{/if}
