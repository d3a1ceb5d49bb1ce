<!-- Opens an account, or turns a guest's into a full one. -->
<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import { upgrade, type Gender } from '../api/accounts';
  import { isRefusal } from '../api/http';
  import { link, signInByProvider } from '../api/provider';
  import { notices } from '../app/notices.svelte';
  import { formatDay } from '../i18n/formats';
  import { words } from '../i18n/words';
  import ProviderButton from '../provider/ProviderButton.svelte';
  import Confirm from '../ui/Confirm.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Page from '../ui/Page.svelte';
  import Toggle from '../ui/Toggle.svelte';
  import { adultAge } from './adult-age.svelte';
  import { text as entryText } from './entry-text';
  import { invite } from './invite.svelte';
  import InviteField from './InviteField.svelte';
  import { minorsAge } from './minors';
  import { goOn, withReturn } from './next';
  import { register } from './registering';
  import { session } from './session.svelte';
  import SignedIn from './SignedIn.svelte';
  import { text } from './text';
  import { waysIn } from './ways-in.svelte';
  import { whoMayJoin } from './who-may-join';

  interface Props {
    /** For a first visit through the sign-in provider, which takes the place of a password. */
    provided?: { id_token: string; name: string; needsInvite: boolean };
    above?: Snippet;
    below?: Snippet;
  }

  const { provided, above, below }: Props = $props();
  const t = $derived({ ...text(), ...entryText() });
  const title = $derived(session.isGuest ? words().keepAccount : words().signUp);
  const memberName = $derived(session.me?.guest === false ? session.me.username : null);
  const form = $state({
    username: untrack(() => provided?.name ?? ''),
    password: '',
    birth_date: '',
    accept_terms: false,
  });
  let gender = $state<Gender | ''>('');
  let doubtedAge = $state<number | null>(null);
  let sent = $state<'upgrade' | 'new account'>();
  let closed = $state(false);

  const filledIn = () => ({
    ...form,
    username: form.username.trim(),
    gender: gender || undefined,
    invite_code: invite.sent,
  });

  async function submit() {
    if (!session.token) return open();
    if (!session.me) await session.identify();
    if (!session.isGuest) return;
    doubtedAge = minorsAge(form.birth_date, adultAge.years);
    if (doubtedAge === null) await keep();
  }

  async function open() {
    const entry = await (provided
      ? signInByProvider({ ...filledIn(), id_token: provided.id_token })
      : register(filledIn()));
    sent = 'new account';
    invite.keep('');
    await session.begin(entry);
    goOn();
  }

  async function keep() {
    sent = 'upgrade';
    session.show(
      await (provided ? link({ ...filledIn(), id_token: provided.id_token }) : upgrade(filledIn())),
    );
    invite.keep('');
  }

  function isClosing(error: unknown): true {
    if (isRefusal(error, 'underage') && error.problem.account_closed) return true;
    throw error;
  }

  const close = () =>
    session.leaveBy(
      () => keep().then(() => false, isClosing),
      () => ([closed, doubtedAge] = [true, null]),
    );

  // An installed app may have been open since before the operator changed who gets in.
  void waysIn.refresh();

  // The line may tell of the upgrade first, or in place of an answer that was lost.
  $effect(() => {
    if (sent !== 'upgrade' || !memberName) return;
    untrack(() => notices.say(t.kept(memberName)));
    untrack(goOn);
  });
</script>

{#if closed}
  <Page title={t.closed}>
    <p role="alert">{t.closedBecause(adultAge.years)}</p>
  </Page>
{:else if memberName && !sent}
  <SignedIn name={memberName} />
{:else if waysIn.value.sign_up === 'closed' && !provided}
  <Page {title}>
    <p>{whoMayJoin()}</p>
    <ProviderButton />
    <a class="button primary" href={withReturn('/sign-in')}>{t.haveAccount}</a>
  </Page>
{:else}
  <Page {title}>
    {#if above}{@render above()}{:else}<ProviderButton />{/if}
    <Form action={title} {submit}>
      <InviteField needed={provided?.needsInvite} />
      <Field
        label={t.username}
        help={t.usernameHelp}
        autocomplete="username"
        bind:value={form.username}
      />
      {#if !provided}
        <Field
          label={t.password}
          help={t.passwordHelp}
          type="password"
          autocomplete="new-password"
          bind:value={form.password}
        />
      {/if}
      <Field
        label={t.birthDate}
        type="date"
        min="1900-01-01"
        max="9999-12-31"
        autocomplete="bday"
        bind:value={form.birth_date}
      />
      <label class="field">
        {t.gender}
        <select class="input" bind:value={gender}>
          {#each Object.entries(t.genders) as [value, label] (value)}<option {value}>
              {label}
            </option>{/each}
        </select>
        <span class="muted">{t.genderHelp}</span>
      </label>
      <a href="/terms" target="_blank">{t.readTerms}</a>
      <Toggle required bind:checked={form.accept_terms}>{t.accept}</Toggle>
    </Form>
    <a class="button quiet" href={withReturn('/sign-in')}>{t.haveAccount}</a>
    {@render below?.()}
  </Page>
{/if}

{#if doubtedAge !== null}
  <Confirm
    title={t.checkBirthDate}
    action={t.dateIsRight}
    submit={close}
    onclose={() => (doubtedAge = null)}
  >
    <p>{t.youEntered(formatDay(form.birth_date), doubtedAge)}</p>
    <p>{t.wouldClose(adultAge.years)}</p>
    <Toggle required checked={false}>{t.myBirthDate}</Toggle>
  </Confirm>
{/if}
