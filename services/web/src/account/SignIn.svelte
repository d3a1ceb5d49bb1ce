<script lang="ts">
  import { signIn } from '../api/accounts';
  import { isRefusal } from '../api/http';
  import { words } from '../i18n/words';
  import Confirm from '../ui/Confirm.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Page from '../ui/Page.svelte';
  import { text } from './entry-text';
  import { goOn, withReturn } from './next';
  import { session } from './session.svelte';
  import SignedIn from './SignedIn.svelte';

  const t = $derived(text());
  const w = $derived(words());
  const loss = $derived(session.me ? t.guestIsLost(session.me.username) : t.mayBeLost);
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
    {#if session.isGuest && !done}<p class="problem">{loss}</p>{/if}
    <Form action={w.signIn} {submit}>
      <Field label={t.username} autocomplete="username" bind:value={username} />
      <Field
        label={t.password}
        type="password"
        autocomplete="current-password"
        bind:value={password}
      />
    </Form>
    <a class="button quiet" href={withReturn('/sign-up')}>
      {session.isGuest ? w.keepAccount : w.signUp}
    </a>
  </Page>
  {#if asking && !done}
    <Confirm
      title={t.leaveThisAccount}
      action={t.signInAnyway}
      submit={send}
      onclose={() => (asking = false)}
    >
      <p>{loss}</p>
    </Confirm>
  {/if}
{/if}

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
