<!-- Makes a one-time link into the player's account, and shows it this once. -->
<script lang="ts">
  import type { AccountStanding, MakeResetLinkResponse } from '../../api/schema';
  import { copySelection } from '../../app/clipboard';
  import { notices } from '../../app/notices.svelte';
  import { formatMoment } from '../../i18n/formats';
  import Action from '../../ui/Action.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import Form from '../../ui/Form.svelte';
  import { makeResetLink, withdrawResetLink } from '../api/recovery';
  import { text } from './text';

  const { standing }: { standing: AccountStanding } = $props();
  const { account_id: id, username } = $derived(standing.account);
  const t = $derived(text());
  let isOpen = $state(false);
  let link = $state.raw<MakeResetLinkResponse>();
  let field = $state<HTMLTextAreaElement>();

  function close() {
    [isOpen, link] = [false, undefined];
  }

  function copy() {
    field?.select();
    copySelection(t.copied);
  }

  async function withdraw() {
    const { withdrawn } = await withdrawResetLink(id);
    close();
    notices.say(withdrawn ? t.withdrawn : t.noLink);
  }
</script>

<button type="button" class="button" onclick={() => (isOpen = true)}>{t.opener}</button>
{#if isOpen}
  <Dialog title={t.title(username)} onclose={close}>
    {#if link}
      <textarea
        class="input"
        readonly
        rows="3"
        aria-label={t.link}
        value={link.url ?? location.origin + link.path}
        bind:this={field}></textarea>
      <p role="status">{t.goodUntil(formatMoment(link.expires_at_ms))}</p>
      <button class="button primary" onclick={copy}>{t.copy}</button>
    {:else}
      <Form action={t.make} submit={async () => (link = await makeResetLink(id))}>
        <p>{t.warning}</p>
        <p class="muted">{t.effects}</p>
      </Form>
    {/if}
    <Action kind="quiet" run={withdraw}>{link ? t.withdraw : t.withdrawEarlier}</Action>
  </Dialog>
{/if}

<style>
  textarea {
    font-family: ui-monospace, monospace;
    word-break: break-all;
  }
</style>
