<!-- The link in a mail. It takes a tap, so that a mail scanner that opens it confirms nothing. -->
<script lang="ts">
  import { confirmEmail } from '../api/recovery';
  import type { ConfirmEmailResponse } from '../api/schema';
  import { words } from '../i18n/words';
  import Form from '../ui/Form.svelte';
  import Page from '../ui/Page.svelte';
  import { Fragment } from './fragment.svelte';
  import { text } from './text';

  const t = $derived(text());
  const link = new Fragment();
  let done = $state.raw<ConfirmEmailResponse & { code: string }>();

  async function submit() {
    const { code } = link;
    done = { ...(await confirmEmail(code)), code };
  }
</script>

<Page title={t.confirmTitle}>
  {#if done?.code === link.code}
    <p role="status">{t.confirmedFor(done.email, done.username)}</p>
    <a class="button primary" href="/">{words().toLobby}</a>
  {:else}
    {#key link.code}<Form action={t.confirm} {submit}><p>{t.confirmNote}</p></Form>{/key}
  {/if}
</Page>

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
