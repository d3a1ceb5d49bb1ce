<script lang="ts">
  import { isRefusal } from '../api/http';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Entrance from './Entrance.svelte';
  import CodeField from './second-factor/CodeField.svelte';
  import { staff } from './session.svelte';
  import { text } from './text';

  const t = $derived(text());
  let username = $state(staff.owner ?? '');
  let password = $state('');
  let code = $state('');
  let needsCode = $state(false);

  async function submit() {
    try {
      await staff.begin(username, password, code);
    } catch (error) {
      if (needsCode || !isRefusal(error, 'second_factor_needed')) throw error;
      needsCode = true;
    }
  }
</script>

<Entrance title={t.signInTitle}>
  {#if staff.owner !== null}<p role="status">{t.ended}</p>{/if}
  <Form action={t.signIn} {submit}>
    <Field
      label={t.username}
      autocomplete="username"
      oninput={() => ([needsCode, code] = [false, ''])}
      bind:value={username}
    />
    <Field
      label={t.password}
      type="password"
      autocomplete="current-password"
      bind:value={password}
    />
    {#if needsCode}<CodeField takesFocus bind:value={code} />{/if}
  </Form>
  <p class="muted">{needsCode ? t.lostPhone : t.signInNote}</p>
</Entrance>
