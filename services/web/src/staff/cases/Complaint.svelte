<script lang="ts">
  import { isRefusal } from '../../api/http';
  import { notices } from '../../app/notices.svelte';
  import { formatMoment } from '../../i18n/formats';
  import Form from '../../ui/Form.svelte';
  import Panel from '../../ui/Panel.svelte';
  import { answerDispute } from '../api/cases';
  import type { StaffDispute } from '../../api/schema';
  import { nameOf } from '../describe';
  import TextArea from '../ui/TextArea.svelte';

  const { entry, reload }: { entry: StaffDispute; reload: () => Promise<void> } = $props();
  const { dispute, player, answered_by } = $derived(entry);
  let answer = $state('');
  let replacing = $state(false);

  async function send() {
    try {
      await answerDispute(dispute.dispute_id, answer, replacing);
      notices.say(`${nameOf(player)} can read your answer now.`);
    } catch (error) {
      if (!isRefusal(error, 'dispute_answered')) throw error;
      notices.say('A colleague answered first, so yours was not sent.');
    }
    await reload();
    replacing = false;
  }

  function replace() {
    answer ||= dispute.answer ?? '';
    replacing = true;
  }
</script>

<Panel title="{nameOf(player)} complains" note={formatMoment(dispute.opened_at_ms)}>
  <blockquote class="quoted">{dispute.text}</blockquote>
  {#if dispute.answered_at_ms}
    <p class="muted">Answered by {answered_by}, {formatMoment(dispute.answered_at_ms)}</p>
    <blockquote class="quoted answer">{dispute.answer}</blockquote>
  {/if}
  {#if dispute.answered_at_ms && !replacing}
    <div class="row">
      <a class="button primary" href="/staff">Back to the queue</a>
      <button class="button" onclick={replace}>Change answer</button>
    </div>
  {:else}
    <Form action="Send the answer" submit={send}>
      <TextArea
        label="Your answer"
        help="The player reads it in their match history."
        bind:value={answer}
      />
    </Form>
  {/if}
</Panel>

<style>
  blockquote {
    padding: 0.5rem 0.75rem;
    border-left: 4px solid var(--brass);
    border-radius: 0.4rem;
    background: var(--sunken);
  }
  .answer {
    border-color: var(--good);
  }
</style>
