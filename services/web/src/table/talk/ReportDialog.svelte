<script lang="ts">
  import { fetchSaidBy, LONGEST_LINE, REPORT_REASONS, sendReport } from '../../api/chat';
  import type { ChatMessage, ChatReason } from '../../api/schema';
  import Dialog from '../../ui/Dialog.svelte';
  import Form from '../../ui/Form.svelte';
  import { text, wordsOf } from './text';

  interface Props {
    tableId: string;
    seat: number;
    name: string;
    /** The seat's messages that are at hand. Those said since a mute or a block are fetched. */
    known: ChatMessage[];
    onclose: (sent: boolean) => void;
  }

  const { tableId, seat, name, known, onclose }: Props = $props();
  const t = $derived(text());
  // svelte-ignore state_referenced_locally
  let said = $state.raw(known);
  let reason = $state<ChatReason>('abuse');
  let chosen = $state<number>();
  let note = $state('');
  const number = $derived(chosen ?? said.at(-1)?.number ?? 0);

  // A report can go without a message, so a failure need not trouble the player.
  $effect(() => {
    fetchSaidBy(tableId, seat).then(
      (found) => (said = found.said),
      () => {},
    );
  });

  async function submit() {
    await sendReport(tableId, { seat, reason, note, number: number || undefined });
    onclose(true);
  }
</script>

<Dialog title={t.reportOn(name)} onclose={() => onclose(false)}>
  <Form action={t.sendReport} {submit}>
    <label class="field">
      {t.reason}
      <select class="input" bind:value={reason}>
        {#each REPORT_REASONS as value (value)}<option {value}>{t.reasons[value]}</option>{/each}
      </select>
    </label>
    {#if said.length}
      <label class="field">
        {t.about}
        <select class="input" bind:value={() => number, (value) => (chosen = value)}>
          {#each [...said].reverse() as message (message.number)}
            <option value={message.number}>{wordsOf(message)}</option>
          {/each}
          <option value={0}>{t.noMessage}</option>
        </select>
      </label>
    {/if}
    <label class="field">
      {t.note}
      <input class="input" maxlength={LONGEST_LINE} bind:value={note} />
    </label>
  </Form>
</Dialog>
