<!-- Beside a grant in a player's statement: the button that reverses it, or that it has been. -->
<script lang="ts">
  import type { StatementLine } from '../../api/schema';
  import { formatNumber } from '../../i18n/bilingual';
  import { formatMoment } from '../../i18n/formats';
  import Field from '../../ui/Field.svelte';
  import { ask } from '../api/calls';
  import { staff } from '../session.svelte';
  import Deed from '../ui/Deed.svelte';
  import { text } from './text';

  interface Props {
    id: string;
    line: StatementLine;
    /** The statement so far. It is newest first, so it has any reversal of this line. */
    lines?: StatementLine[];
    after: () => unknown;
  }

  const { id, line, lines = [], after }: Props = $props();
  const t = $derived(text());
  const chips = $derived(formatNumber(line.amount));
  const isReversed = $derived(
    lines.some(({ kind, reference }) => kind === 'reversal' && reference === `${line.number}`),
  );
  // A grant with a table is a refund.
  const isReversible = $derived(line.kind === 'grant' && !line.table_id);
  let note = $state('');

  function submit() {
    const order = { path: { id }, body: { line: line.number, note } };
    return ask('POST', '/v1/staff/players/{id}/reversals', order);
  }

  const done = ({ written_off }: { written_off: number }) =>
    written_off ? `${t.done} ${t.writtenOff(formatNumber(written_off))}` : t.done;
</script>

{#if isReversed}
  <strong>{t.reversed}</strong>
{:else if isReversible && staff.may('reverse_grant')}
  <!-- A row that comes to show another line must not keep its open form. -->
  {#key line.number}
    <Deed
      opener={t.reverse}
      label={t.label(chips, formatMoment(line.at_ms))}
      title={t.title(chips)}
      action={t.action}
      {done}
      reset={() => (note = '')}
      {submit}
      {after}
    >
      <p>{t.cost}</p>
      <Field
        name="note"
        label={t.note}
        help={t.noteHelp}
        required={false}
        maxlength={200}
        bind:value={note}
      />
    </Deed>
  {/key}
{/if}
