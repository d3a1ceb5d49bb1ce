<!-- Opens an account, or turns a guest's into a full one. -->
<script lang="ts">
  import { signUp, upgrade, type Gender } from '../api/accounts';
  import { isRefusal } from '../api/http';
  import { formatDay } from '../i18n/formats';
  import { words } from '../i18n/words';
  import Confirm from '../ui/Confirm.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Page from '../ui/Page.svelte';
  import Toggle from '../ui/Toggle.svelte';
  import { adultAge } from './adult-age.svelte';
  import { minorsAge } from './minors';
  import { goOn } from './next';
  import { session } from './session.svelte';
  import { text } from './text';

  const t = $derived(text());
  const title = $derived(session.me?.guest ? words().keepAccount : words().signUp);
  const form = $state({ username: '', password: '', birth_date: '', accept_terms: false });
  let gender = $state<Gender | ''>('');
  let doubtedAge = $state<number | null>(null);
  let closed = $state(false);

  async function submit() {
    if (!session.me) await session.refresh();
    if (session.isGuest) doubtedAge = minorsAge(form.birth_date, adultAge.years);
    if (doubtedAge === null) await send();
  }

  async function send() {
    const registration = { ...form, username: form.username.trim(), gender: gender || undefined };
    try {
      if (session.isGuest) session.me = await upgrade(registration);
      else await session.begin(await signUp(registration));
      goOn();
    } catch (error) {
      if (!(isRefusal(error, 'underage') && error.problem.account_closed)) throw error;
      session.forget();
      closed = true;
    }
  }
</script>

{#if closed}
  <Page title={t.closed}>
    <p role="alert">{t.closedBecause(adultAge.years)}</p>
  </Page>
{:else}
  <Page {title}>
    <Form action={title} {submit}>
      <Field
        label={t.username}
        help={t.usernameHelp}
        autocomplete="username"
        bind:value={form.username}
      />
      <Field
        label={t.password}
        help={t.passwordHelp}
        type="password"
        autocomplete="new-password"
        bind:value={form.password}
      />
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
  </Page>
{/if}

{#if doubtedAge !== null}
  <Confirm
    title={t.checkBirthDate}
    action={t.dateIsRight}
    submit={send}
    onclose={() => (doubtedAge = null)}
  >
    <p>{t.youEntered(formatDay(form.birth_date), doubtedAge)}</p>
    <p>{t.wouldClose(adultAge.years)}</p>
    <Toggle required checked={false}>{t.myBirthDate}</Toggle>
  </Confirm>
{/if}
