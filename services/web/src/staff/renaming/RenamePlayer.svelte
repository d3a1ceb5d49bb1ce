<script lang="ts">
  import Field from '../../ui/Field.svelte';
  import { ask } from '../api/calls';
  import type { PartProps } from '../players/parts';
  import { mistake } from '../typed';
  import Deed from '../ui/Deed.svelte';
  import { text } from './text';

  const { standing, after }: PartProps = $props();
  const { account_id: id, username: name } = $derived(standing.account);
  const t = $derived(text());
  let typed = $state('');

  async function submit() {
    const body = { username: typed.trim() || undefined };
    const account = await ask('PUT', '/v1/staff/players/{id}/name', { path: { id }, body });
    if (account.username === name) throw mistake(body.username ? t.sameName : t.hasNickname);
  }
</script>

<Deed
  opener={t.rename}
  title={t.renameOne(name)}
  action={t.rename}
  done={t.renamed}
  reset={() => (typed = '')}
  {submit}
  {after}
>
  <p>{t.whatHappens}</p>
  <Field
    name="username"
    label={t.newName}
    help={t.orNickname}
    required={false}
    bind:value={typed}
  />
</Deed>
