<!-- Asks what it takes to make a recovery code, and then shows it. -->
<script lang="ts">
  import { session } from '../account/session.svelte';
  import { makeRecoveryCode } from '../api/recovery';
  import Confirmation from '../provider/Confirmation.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Form from '../ui/Form.svelte';
  import CodeSheet from './CodeSheet.svelte';
  import { text } from './text';

  const { replaces = false, onclose }: { replaces?: boolean; onclose: () => void } = $props();
  const t = $derived(text());
  let password = $state('');
  let code = $state('');

  const submit = async () => ({ code } = await makeRecoveryCode(password));
</script>

<Dialog title={t.code} {onclose}>
  {#if code}
    <CodeSheet {code} name={session.me?.username ?? ''} onkept={onclose} />
  {:else}
    <Form action={t.showCode} {submit}>
      <p>{replaces ? t.oldCodeEnds : session.isGuest ? t.guestCodeNote : t.codeNote}</p>
      <Confirmation bind:password />
    </Form>
  {/if}
</Dialog>
