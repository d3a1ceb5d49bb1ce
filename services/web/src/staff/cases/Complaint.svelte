<script lang="ts">
  import { isRefusal } from '../../api/http';
  import { notices } from '../../app/notices.svelte';
  import { formatMoment } from '../../i18n/formats';
  import Form from '../../ui/Form.svelte';
  import Panel from '../../ui/Panel.svelte';
  import { answerDispute } from '../api/cases';
  import type { StaffDispute } from '../../api/schema';
  import { nameOf } from '../describe';
  import LongText from '../ui/LongText.svelte';
  import TextArea from '../ui/TextArea.svelte';
  import { text } from './text';

  const t = $derived(text());
  const { entry, reload }: { entry: StaffDispute; reload: () => Promise<void> } = $props();
  const { dispute, player, answered_by } = $derived(entry);
  let answer = $state('');
  let replacing = $state(false);

  async function send() {
    try {
      await answerDispute(dispute.dispute_id, answer, replacing);
      notices.say(t.sent(nameOf(player)));
    } catch (error) {
      if (!isRefusal(error, 'dispute_answered')) throw error;
      notices.say(t.answeredFirst);
    }
    await reload();
    replacing = false;
  }

  function replace() {
    answer ||= dispute.answer ?? '';
    replacing = true;
  }
</script>

<Panel title={t.complains(nameOf(player))} note={formatMoment(dispute.opened_at_ms)}>
  <blockquote><LongText label={t.complaint} text={dispute.text} /></blockquote>
  {#if dispute.answered_at_ms}
    <p class="muted">{t.answeredBy(answered_by ?? '', formatMoment(dispute.answered_at_ms))}</p>
    <blockquote class="answer">
      <LongText label={t.answer} text={dispute.answer ?? ''} />
    </blockquote>
  {/if}
  {#if dispute.answered_at_ms && !replacing}
    <div class="row">
      <a class="button primary" href="/staff">{t.toQueue}</a>
      <button class="button" onclick={replace}>{t.changeAnswer}</button>
    </div>
  {:else}
    <Form action={t.send} submit={send}>
      <TextArea label={t.yourAnswer} name="answer" help={t.answerHelp} bind:value={answer} />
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
