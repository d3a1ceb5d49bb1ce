<!-- Where the provider sends a player back. Opened with no answer, it sends them there first. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { text as entryText } from '../account/entry-text';
  import GuestAtStake from '../account/GuestAtStake.svelte';
  import { goOn, nextPath, withReturn } from '../account/next';
  import { session } from '../account/session.svelte';
  import SignUp from '../account/SignUp.svelte';
  import { waysIn } from '../account/ways-in.svelte';
  import { isRefusal } from '../api/http';
  import { link } from '../api/provider';
  import { notices } from '../app/notices.svelte';
  import { router } from '../app/router.svelte';
  import { sentenceFor } from '../i18n/refusals';
  import { words } from '../i18n/words';
  import Action from '../ui/Action.svelte';
  import Form from '../ui/Form.svelte';
  import Page from '../ui/Page.svelte';
  import { arrive, enter, suggestedName, type Arrival } from './arrival';
  import Confirmation from './Confirmation.svelte';
  import { text } from './text';
  import { idTokenOf, RETURN_PATH, setOut, takeTrip, type Errand } from './trip';

  const t = $derived({ ...entryText(), ...text() });
  const w = $derived(words());
  const provider = $derived(waysIn.value.provider ?? '');
  const answer = new URLSearchParams(location.search);
  const isBack = ['state', 'code', 'error'].some((name) => answer.has(name));
  const trip = takeTrip(answer);
  const errand: Errand = { purpose: trip?.purpose ?? 'enter', next: trip?.next ?? nextPath() };
  let id_token = $state('');
  let arrival = $state.raw<Arrival>();
  let problem = $state.raw<unknown>();
  let password = $state('');

  async function begin() {
    // The code stays out of the history, and a reload starts afresh.
    const query = new URLSearchParams(errand.next === '/' ? {} : { next: errand.next });
    history.replaceState(null, '', `${RETURN_PATH}?${query}`.replace(/\?$/, ''));
    await session.identify().catch((error) => {
      if (!isRefusal(error, 'unauthenticated', 'account_banned')) throw error;
    });
    if (!isBack) return session.token && !session.isGuest ? goOn() : setOut(errand);
    id_token = await idTokenOf(answer, trip);
    const outcome = await arrive(id_token, errand.purpose);
    if (outcome.step === 'confirmed') notices.say(t.confirmed);
    if (outcome.step !== 'done' && outcome.step !== 'confirmed') arrival = outcome;
    else if (router.path === RETURN_PATH) goOn();
  }

  async function linkAccount() {
    session.show(await link({ id_token, password }));
    notices.say(t.linked(provider));
    goOn();
  }

  onMount(() => void begin().catch((error) => (problem = error)));
</script>

{#snippet another()}
  <Action kind="quiet" run={() => setOut(errand, true)}>{t.useAnother(provider)}</Action>
{/snippet}

{#snippet back()}
  <button class="button quiet" onclick={goOn}>{t.goBack}</button>
{/snippet}

{#if problem}
  <Page title={t.notSignedIn}>
    <p class="problem" role="alert">{sentenceFor(problem)}</p>
    {#if !isRefusal(problem, 'no_provider')}
      <Action kind="primary" run={() => setOut(errand, isBack)}>{t.startAgain}</Action>
    {/if}
    {#if !session.token}<a class="button" href={withReturn('/sign-in')}>{t.withPassword}</a>{/if}
    {@render back()}
  </Page>
{:else if arrival?.step === 'first visit'}
  <SignUp provided={{ id_token, name: suggestedName(id_token), needsInvite: arrival.needsInvite }}>
    {#snippet above()}<p>{t.firstVisit(provider)}</p>{/snippet}
    {#snippet below()}
      <Action kind="quiet" run={() => setOut(errand)}>{t.startAgain}</Action>
      {@render another()}
      <p class="muted">{t.linkInstead(provider)}</p>
    {/snippet}
  </SignUp>
{:else if arrival?.step === 'link'}
  <Page title={t.linkTo(provider)}>
    <Form action={t.linkTo(provider)} submit={linkAccount}>
      <p>{t.giveYourPassword(session.me?.username ?? '', provider)}</p>
      <Confirmation bind:password />
    </Form>
    {@render another()}
    {@render back()}
  </Page>
{:else if arrival?.step === 'leave guest'}
  <Page title={t.leaveThisAccount}>
    <p>{t.hasPlayer(provider)}</p>
    {#if session.isGuest}<GuestAtStake />{/if}
    <Form action={t.signInAnyway} submit={() => enter(id_token).then(goOn)} />
    {@render another()}
    {@render back()}
  </Page>
{:else}
  <Page title={t.signingIn}><p role="status" aria-busy="true">{w.loading}</p></Page>
{/if}

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
