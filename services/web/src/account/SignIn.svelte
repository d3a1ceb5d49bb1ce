<script lang="ts">
  import { signIn } from '../api/accounts';
  import { isRefusal } from '../api/http';
  import { words } from '../i18n/words';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Page from '../ui/Page.svelte';
  import { goOn, withReturn } from './next';
  import { session } from './session.svelte';
  import { text } from './text';

  const t = $derived(text());
  const w = $derived(words());
  let username = $state('');
  let password = $state('');

  async function submit() {
    try {
      await session.begin(await signIn(username.trim(), password));
    } catch (error) {
      const token = isRefusal(error, 'account_banned') && error.problem.token;
      // It must not take the place of a guest's token, which is that guest's only way in.
      if (!token || session.token) throw error;
      await session.begin({ token });
    }
    goOn();
  }
</script>

<Page title={w.signIn}>
  <Form action={w.signIn} {submit}>
    <Field label={t.username} autocomplete="username" bind:value={username} />
    <Field
      label={t.password}
      type="password"
      autocomplete="current-password"
      bind:value={password}
    />
  </Form>
  <a class="button quiet" href={withReturn('/sign-up')}>{w.signUp}</a>
</Page>
