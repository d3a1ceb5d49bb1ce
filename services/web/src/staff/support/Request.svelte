<!-- One request, its answer, and the button that answers it. -->
<script lang="ts">
  import type { StaffSupportRequest } from '../../api/schema';
  import { answerSupportRequest } from '../api/support';
  import { nameOf } from '../describe';
  import Deed from '../ui/Deed.svelte';
  import LongText from '../ui/LongText.svelte';
  import TextArea from '../ui/TextArea.svelte';
  import { text } from './text';

  const { entry, after }: { entry: StaffSupportRequest; after: () => unknown } = $props();
  const t = $derived(text());
  // The list may move on while the form is open. The answer must go to whom it was written for.
  let opened = $state.raw<StaffSupportRequest>();
  const { request, player } = $derived(opened ?? entry);
  let answer = $state('');

  function begin() {
    if (opened?.request.request_id !== entry.request.request_id || !answer)
      answer = entry.request.answer ?? '';
    opened = entry;
  }
</script>

<div class="request">
  <div class="words">
    <LongText label={t.message} text={entry.request.text} />
    {#if entry.request.answer}
      <LongText muted label={t.given} text="{entry.answered_by}: {entry.request.answer}" />
    {/if}
  </div>
  <Deed
    opener={entry.request.answer ? t.change : t.answer}
    label="{entry.request.answer ? t.change : t.answer}: {nameOf(entry.player)}"
    kind={entry.request.answer ? undefined : 'primary'}
    title={t.answerTo(nameOf(player))}
    action={t.send}
    done={t.sent(nameOf(player))}
    reset={begin}
    submit={() => answerSupportRequest(request.request_id, answer, !!request.answer)}
    {after}
  >
    <div class="asked"><LongText label={t.message} text={request.text} /></div>
    <TextArea name="answer" label={t.yourAnswer} help={t.help} bind:value={answer} />
  </Deed>
</div>

<style>
  .request {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    gap: 0.5rem 1rem;
  }
  .words {
    flex: 1 1 20rem;
    min-width: 0;
  }
  .asked {
    padding: 0.5rem 0.75rem;
    border-radius: 0.4rem;
    background: var(--sunken);
  }
</style>
