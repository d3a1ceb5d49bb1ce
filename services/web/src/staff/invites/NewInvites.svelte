<script lang="ts">
  import type { NewInvite } from '../../api/schema';
  import Field from '../../ui/Field.svelte';
  import { createInvites } from '../api/invites';
  import { countIn } from '../typed';
  import Deed from '../ui/Deed.svelte';
  import { text } from './text';

  const { made }: { made: (invites: NewInvite[]) => void } = $props();
  const BLANK = { count: '1', uses: '1', days: '30', note: '' };
  const t = $derived(text());
  let form = $state(BLANK);

  async function submit() {
    const { invites } = await createInvites({
      count: countIn(form.count, t.count),
      uses: countIn(form.uses, t.uses),
      days: countIn(form.days, t.days),
      note: form.note,
    });
    made(invites);
  }
</script>

<Deed
  opener={t.invite}
  kind="primary"
  title={t.invite}
  action={t.makeLinks}
  done={t.made}
  reset={() => (form = { ...BLANK })}
  {submit}
>
  <Field
    name="count"
    label={t.count}
    help={t.countHelp}
    inputmode="numeric"
    bind:value={form.count}
  />
  <Field name="uses" label={t.uses} help={t.usesHelp} inputmode="numeric" bind:value={form.uses} />
  <Field name="days" label={t.days} inputmode="numeric" bind:value={form.days} />
  <Field
    name="note"
    label={t.note}
    help={t.noteHelp}
    required={false}
    maxlength={200}
    bind:value={form.note}
  />
</Deed>
