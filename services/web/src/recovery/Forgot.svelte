<!-- The three ways back, for a player who cannot sign in. -->
<script lang="ts">
  import { withReturn } from '../account/next';
  import { waysIn } from '../account/ways-in.svelte';
  import { askForLink } from '../api/recovery';
  import type { PreviewResetResponse, RequestResetMailResponse } from '../api/schema';
  import { words } from '../i18n/words';
  import ContactLink from '../site/ContactLink.svelte';
  import { site } from '../site/site.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Page from '../ui/Page.svelte';
  import { ownerOf } from './attempt';
  import { text } from './text';
  import UseCode from './UseCode.svelte';

  const t = $derived(text());
  let who = $state('');
  let code = $state('');
  let asked = $state.raw<RequestResetMailResponse>();
  let found = $state.raw<{ code: string; owner: PreviewResetResponse }>();

  async function ask() {
    asked = undefined;
    asked = await askForLink(who.trim());
  }

  const lookUp = async () => (found = { code, owner: await ownerOf(code) });
</script>

{#snippet way(title: string, note: string)}
  <div>
    <h2>{title}</h2>
    <p class="muted">{note}</p>
  </div>
{/snippet}

{#if found}
  <UseCode {...found} />
{:else}
  <Page title={t.getBackIn}>
    {#if waysIn.value.mail}
      {@render way(t.byMail, t.byMailNote)}
      <Form action={t.sendLink} submit={ask}>
        <Field label={t.nameOrAddress} autocomplete="username" bind:value={who} />
        <p class={{ problem: asked?.delayed, unseen: !asked }} role="status">
          {#if asked}{asked.delayed ? t.mailDelayed : t.mailed}{/if}
        </p>
      </Form>
    {/if}
    {@render way(t.byCode, t.byCodeNote)}
    <Form action={t.useCode} submit={lookUp}>
      <Field label={t.code} autocapitalize="characters" bind:value={code} />
    </Form>
    {@render way(t.byStaff, t.byStaffNote)}
    {#if site.contact}<p><ContactLink /></p>{/if}
    <a class="button quiet" href={withReturn('/sign-in')}>{words().signIn}</a>
  </Page>
{/if}

<style>
  div {
    margin-top: 0.5rem;
  }
</style>
