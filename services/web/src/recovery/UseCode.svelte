<!-- Spends a code whose owner is known: the new password, and then any new recovery code. -->
<script lang="ts">
  import { text as entry } from '../account/entry-text';
  import { mayLoseGuest } from '../account/guest-loss';
  import GuestAtStake from '../account/GuestAtStake.svelte';
  import LeaveGuest from '../account/LeaveGuest.svelte';
  import { goOn } from '../account/next';
  import { session } from '../account/session.svelte';
  import type { PreviewResetResponse } from '../api/schema';
  import { notices } from '../app/notices.svelte';
  import { sentenceFor } from '../i18n/refusals';
  import { words } from '../i18n/words';
  import SignOut from '../profile/SignOut.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Page from '../ui/Page.svelte';
  import { spend } from './attempt';
  import CodeSheet from './CodeSheet.svelte';
  import { text } from './text';

  const { code, owner }: { code: string; owner: PreviewResetResponse } = $props();
  const t = $derived(text());
  const other = $derived(session.me?.account_id === owner.account_id ? null : session.me);
  let password = $state('');
  let newCode = $state('');
  let asking = $state(false);
  let spent = $state(false);
  let refused = $state.raw<unknown>();
  const atStake = $derived(!spent && mayLoseGuest(owner.account_id));

  async function submit() {
    if (atStake) asking = true;
    else await send();
  }

  async function send() {
    const outcome = await spend(code, owner, password);
    newCode = outcome.recovery_code ?? '';
    spent = true;
    // As at sign-in, a guest is not given up for an account that cannot be played.
    if (outcome.banned && other?.guest) return void (refused = outcome.banned);
    await session.begin(outcome);
    if (newCode) return;
    if (!session.ban) notices.say(t.passwordSet);
    goOn();
  }
</script>

{#if newCode || refused}
  <Page title={refused ? owner.username : t.backIn}>
    {#if refused}<p class="problem" role="alert">{sentenceFor(refused)}</p>{/if}
    {#if newCode}
      <p><strong>{t.keepNewCode}</strong></p>
      <CodeSheet code={newCode} name={owner.username} onkept={goOn} />
    {:else}
      {#if !owner.guest}<p>{t.passwordWaits}</p>{/if}
      <a class="button primary" href="/">{words().toLobby}</a>
    {/if}
  </Page>
{:else if other && !other.guest}
  <Page title={t.getBackIn}>
    <p>{t.somebodyElse(other.username, owner.username)}</p>
    <SignOut stays />
  </Page>
{:else}
  <Page title={t.getBackIn}>
    {#if atStake && session.isGuest}<GuestAtStake />{/if}
    <Form action={owner.guest ? t.bringBack : t.setPassword} {submit}>
      <p>{(owner.guest ? t.guestFor : t.newPasswordFor)(owner.username)} {t.othersSignedOut}</p>
      {#if !owner.guest}
        <!-- A password manager needs to know whose password this is. -->
        <input hidden readonly autocomplete="username" value={owner.username} />
        <Field
          label={t.newPassword}
          help={entry().passwordHelp}
          type="password"
          autocomplete="new-password"
          bind:value={password}
        />
      {/if}
    </Form>
  </Page>
  {#if asking && !spent}<LeaveGuest submit={send} onclose={() => (asking = false)} />{/if}
{/if}

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
