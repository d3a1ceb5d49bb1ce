<script lang="ts">
  import { acceptTerms, fetchTerms } from '../api/accounts';
  import type { GetTermsResponse } from '../api/schema';
  import { Remote } from '../app/remote.svelte';
  import { settings } from '../app/settings.svelte';
  import { words } from '../i18n/words';
  import Form from '../ui/Form.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Page from '../ui/Page.svelte';
  import Paragraphs from './Paragraphs.svelte';
  import { session } from './session.svelte';
  import { text } from './text';

  const t = $derived(text());
  const terms = new Remote(fetchTerms);

  async function accept(shown: GetTermsResponse) {
    session.show(await acceptTerms(shown).finally(terms.reload));
  }
</script>

<Page title={words().terms} wide>
  <Loaded from={terms}>
    {#snippet children(shown)}
      <p class="muted">{t.version(shown.version)}</p>
      <Paragraphs text={shown.text[settings.language]} />
      {#if session.me?.terms_current === false}
        <Form action={t.accept} submit={() => accept(shown)} />
      {/if}
    {/snippet}
  </Loaded>
</Page>
