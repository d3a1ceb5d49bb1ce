<script lang="ts">
  import { session } from '../account/session.svelte';
  import { text as account } from '../account/entry-text';
  import { changePassword } from '../api/accounts';
  import { notices } from '../app/notices.svelte';
  import Confirmation from '../provider/Confirmation.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Panel from '../ui/Panel.svelte';
  import { text } from './text';

  const t = $derived(text());
  const isFirst = $derived(session.hasPassword === false);
  let present = $state('');
  let next = $state('');

  async function submit() {
    const said = isFirst ? t.isSet : t.changed;
    await changePassword(present, next);
    present = next = '';
    notices.say(said);
    await session.refresh();
  }
</script>

<Panel title={account().password} note={isFirst ? t.noneYet : t.passwordNote}>
  <Form action={isFirst ? t.set : t.change} {submit}>
    <!-- A password manager needs to know whose password this is. -->
    <input hidden readonly autocomplete="username" value={session.me?.username} />
    <Confirmation label={t.present} bind:password={present} />
    <Field
      label={t.next}
      help={account().passwordHelp}
      type="password"
      autocomplete="new-password"
      bind:value={next}
    />
  </Form>
</Panel>
