<script lang="ts">
  import { acceptTerms, enterAsGuest, fetchTerms } from '../api/accounts';
  import type { GetTermsResponse } from '../api/schema';
  import { isRefusal } from '../api/http';
  import { settings } from '../app/settings.svelte';
  import { sentenceFor } from '../i18n/refusals';
  import { words } from '../i18n/words';
  import ProviderButton from '../provider/ProviderButton.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Form from '../ui/Form.svelte';
  import { admission } from './admission.svelte';
  import { adultAge } from './adult-age.svelte';
  import { withReturn } from './next';
  import Paragraphs from './Paragraphs.svelte';
  import { session } from './session.svelte';
  import SessionEnded from './SessionEnded.svelte';
  import SignUpLink from './SignUpLink.svelte';
  import { text } from './text';
  import { waysIn } from './ways-in.svelte';
  import WhoGetsIn from './WhoGetsIn.svelte';

  const t = $derived(text());
  const w = $derived(words());
  const decline = () => admission.settle(false);
  const offersGuest = $derived(
    admission.asking === 'guest' ? waysIn.value.guests : !waysIn.playNeedsFullAccount,
  );
  let terms = $derived(admission.asking === 'terms' ? fetchTerms() : null);

  async function enter() {
    const entry = await enterAsGuest().catch(async (error) => {
      // The operator has changed it since the page was loaded.
      if (isRefusal(error, 'guests_off')) await waysIn.refresh();
      throw error;
    });
    await session.begin(entry);
    admission.settle(true);
  }

  async function accept(shown: GetTermsResponse) {
    try {
      session.show(await acceptTerms(shown));
      admission.settle(true);
    } catch (error) {
      if (!isRefusal(error, 'terms_outdated')) throw error;
      terms = fetchTerms();
    }
  }
</script>

{#if session.ended}
  <SessionEnded ending={session.ended} />
{:else if admission.asking && admission.asking !== 'terms'}
  <Dialog title={t.welcome} onclose={decline}>
    {#if offersGuest}
      <Form action={t.asGuest(adultAge.years)} submit={enter}>
        <p>{t.guestConsent(adultAge.years)} <a href="/terms" target="_blank">{t.readTerms}</a></p>
      </Form>
    {/if}
    <WhoGetsIn toPlay />
    <ProviderButton onclick={decline} />
    <div class="row">
      <a class="button" href={withReturn('/sign-in')} onclick={decline}>{w.signIn}</a>
      <SignUpLink kind={offersGuest ? undefined : 'primary'} onclick={decline} />
    </div>
  </Dialog>
{:else if terms}
  <Dialog title={t.newTerms} onclose={decline}>
    {#await terms}
      <p>{w.loading}</p>
    {:then shown}
      <Form action={t.accept} submit={() => accept(shown)}>
        <Paragraphs text={shown.text[settings.language]} />
      </Form>
    {:catch error}
      <p class="problem" role="alert">{sentenceFor(error)}</p>
    {/await}
  </Dialog>
{/if}
