<script lang="ts">
  import { LONGEST_LINE, REPORT_REASONS, sendReport } from '../../api/chat';
  import type { Report } from '../../api/schema';
  import Dialog from '../../ui/Dialog.svelte';
  import Form from '../../ui/Form.svelte';
  import type { Conversation } from './conversation.svelte';
  import { text, wordsOf } from './text';

  interface Props {
    talk: Conversation;
    seat: number;
    name: string;
    onclose: (sent: boolean) => void;
  }

  const { talk, seat, name, onclose }: Props = $props();
  const t = $derived(text());
  const said = $derived(talk.messages.filter((message) => message.seat === seat).reverse());
  // svelte-ignore state_referenced_locally
  const report = $state<Omit<Report, 'seat'>>({
    reason: 'abuse',
    number: said[0]?.number,
    note: '',
  });

  async function submit() {
    await sendReport(talk.tableId, { ...report, seat, number: report.number || undefined });
    onclose(true);
  }
</script>

<Dialog title={t.reportOn(name)} onclose={() => onclose(false)}>
  <Form action={t.sendReport} {submit}>
    <label class="field">
      {t.reason}
      <select class="input" bind:value={report.reason}>
        {#each REPORT_REASONS as value (value)}<option {value}>{t.reasons[value]}</option>{/each}
      </select>
    </label>
    {#if said.length}
      <label class="field">
        {t.about}
        <select class="input" bind:value={report.number}>
          {#each said as message (message.number)}
            <option value={message.number}>{wordsOf(message)}</option>
          {/each}
          <option value={0}>{t.noMessage}</option>
        </select>
      </label>
    {/if}
    <label class="field">
      {t.note}
      <input class="input" maxlength={LONGEST_LINE} bind:value={report.note} />
    </label>
  </Form>
</Dialog>
