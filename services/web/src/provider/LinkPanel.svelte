<!-- Whether the account is linked to the provider, and how to change that. -->
<script lang="ts">
  import { session } from '../account/session.svelte';
  import { fetchLink, unlink } from '../api/provider';
  import { notices } from '../app/notices.svelte';
  import { Remote } from '../app/remote.svelte';
  import { router } from '../app/router.svelte';
  import { formatDate } from '../i18n/formats';
  import Action from '../ui/Action.svelte';
  import Confirm from '../ui/Confirm.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Panel from '../ui/Panel.svelte';
  import Confirmation from './Confirmation.svelte';
  import { text } from './text';
  import { setOut } from './trip';

  const { provider }: { provider: string } = $props();
  const t = $derived(text());
  const status = new Remote(fetchLink);
  let asking = $state(false);
  let password = $state('');

  const link = () => setOut({ purpose: session.isGuest ? 'enter' : 'link', next: router.path });

  async function submit() {
    await unlink(password);
    notices.say(t.unlinked);
    await status.reload();
  }
</script>

<Panel title={provider}>
  <Loaded from={status}>
    {#snippet children(now)}
      {#if !now.link}
        <p>{t.notLinked(provider)}</p>
        <Action run={link}>{t.linkTo(provider)}</Action>
      {:else}
        <p>{t.linkedSince(formatDate(now.link.linked_at_ms))}</p>
        {#if session.hasPassword}
          <button class="button" onclick={() => (asking = true)}>{t.unlink}</button>
        {:else}
          <p class="muted">{t.onlyWayIn}</p>
        {/if}
      {/if}
    {/snippet}
  </Loaded>
</Panel>

{#if asking}
  <Confirm
    title={t.unlinkFrom(provider)}
    action={t.unlink}
    {submit}
    onclose={() => ([asking, password] = [false, ''])}
  >
    <p>{t.unlinkCost(provider)}</p>
    <Confirmation bind:password />
  </Confirm>
{/if}
