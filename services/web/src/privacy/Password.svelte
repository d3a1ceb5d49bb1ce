<script lang="ts">
  import { session } from '../account/session.svelte';
  import { text as account } from '../account/entry-text';
  import { changePassword } from '../api/accounts';
  import { notices } from '../app/notices.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Panel from '../ui/Panel.svelte';
  import { text } from './text';

  const t = $derived(text());
  let present = $state('');
  let next = $state('');

  async function submit() {
    await changePassword(present, next);
    present = next = '';
    notices.say(t.changed);
  }
</script>

<Panel title={account().password} note={t.passwordNote}>
  <Form action={t.change} {submit}>
    <!-- A password manager needs to know whose password this is. -->
    <input hidden readonly autocomplete="username" value={session.me?.username} />
    <Field label={t.present} type="password" autocomplete="current-password" bind:value={present} />
    <Field
      label={t.next}
      help={account().passwordHelp}
      type="password"
      autocomplete="new-password"
      bind:value={next}
    />
  </Form>
</Panel>
