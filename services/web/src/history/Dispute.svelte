<!-- Asks support to look at a match, and shows what they answered. -->
<script lang="ts">
  import { MAX_DISPUTE_LENGTH, openDispute } from '../api/disputes';
  import { formatMoment } from '../i18n/formats';
  import { words } from '../i18n/words';
  import { Live } from '../line/live.svelte';
  import Badge from '../ui/Badge.svelte';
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
        <p role="status">
          <Badge tone={dispute.status === 'answered' ? 'good' : undefined}>
            {t.statuses[dispute.status]}
          </Badge>
        </p>
        <figure>
          <figcaption class="muted">
            {words().you} · {formatMoment(dispute.opened_at_ms)}
          </figcaption>
          <p>{dispute.text}</p>
        </figure>
        {#if dispute.answered_at_ms}
          <figure class="answer">
            <figcaption class="muted">
              {t.support} · {formatMoment(dispute.answered_at_ms)}
            </figcaption>
            <p>{dispute.answer}</p>
          </figure>
        {:else}
          <p class="muted">{t.answerComesHere}</p>
        {/if}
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
    <label class="field">
      {t.whatHappened}
      <textarea
        class="input"
        rows="6"
        required
        maxlength={MAX_DISPUTE_LENGTH}
        bind:value={complaint}></textarea>
    </label>
    <p class="muted">{t.disputeHelp}</p>
  </Confirm>
{/if}

<style>
  figure {
    padding: 0.6rem 0.8rem;
    border-radius: 0.75rem;
    background: var(--sunken);
  }
  figure p {
    white-space: pre-line;
    overflow-wrap: anywhere;
  }
  .answer {
    border-left: 4px solid var(--good);
  }
  textarea {
    color: inherit;
    font: inherit;
    font-weight: 400;
    resize: vertical;
  }
</style>
