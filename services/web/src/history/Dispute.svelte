<!-- Asks support to look at a match, and shows what they answered. -->
<script lang="ts">
  import { openDispute } from '../api/disputes';
  import { words } from '../i18n/words';
  import { Live } from '../line/live.svelte';
  import Exchange from '../support/Exchange.svelte';
  import MessageField from '../support/MessageField.svelte';
  import Confirm from '../ui/Confirm.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Panel from '../ui/Panel.svelte';
  import { text } from './text';

  const { tableId }: { tableId: string } = $props();
  const t = $derived(text());
  const disputes = new Live('disputes', () => tableId);
  let writing = $state(false);
  let complaint = $state('');

  async function send() {
    const dispute = await openDispute(tableId, complaint);
    disputes.set({ disputes: [dispute], next: null });
  }
</script>

<Panel title={disputes.value?.disputes.length ? t.yourDispute : t.somethingWrong}>
  <Loaded from={disputes}>
    {#snippet children({ disputes: [dispute] })}
      {#if dispute}
        <Exchange asked={dispute} waiting={t.answerComesHere} />
        {#if dispute.voided}<p><strong>{t.voided}</strong></p>{/if}
        {#if dispute.refund}<p><strong>{t.refunded(words().chips(dispute.refund))}</strong></p>{/if}
      {:else}
        <p>{t.disputeNote}</p>
        <button class="button" onclick={() => (writing = true)}>{t.openDispute}</button>
      {/if}
    {/snippet}
  </Loaded>
</Panel>

{#if writing}
  <Confirm title={t.openDispute} action={t.send} submit={send} onclose={() => (writing = false)}>
    <MessageField label={t.whatHappened} bind:value={complaint} />
    <p class="muted">{t.disputeHelp}</p>
  </Confirm>
{/if}
