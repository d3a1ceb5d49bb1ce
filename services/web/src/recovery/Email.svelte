<script lang="ts">
  import { waysIn } from '../account/ways-in.svelte';
  import { cancelEmail, removeEmail, setEmail } from '../api/recovery';
  import type { Recovery } from '../api/schema';
  import Confirmation from '../provider/Confirmation.svelte';
  import Action from '../ui/Action.svelte';
  import Badge from '../ui/Badge.svelte';
  import Confirm from '../ui/Confirm.svelte';
  import Field from '../ui/Field.svelte';
  import Panel from '../ui/Panel.svelte';
  import { text } from './text';

  const { recovery, show }: { recovery: Recovery; show: (answer: Recovery) => void } = $props();
  const t = $derived(text());
  const { email, pending_email: pending } = $derived(recovery);
  let asking = $state<'set' | 'remove'>();
  let typed = $state('');
  let password = $state('');

  function ask(step?: typeof asking) {
    [asking, typed, password] = [step, pending?.email ?? '', ''];
  }
</script>

<Panel title={t.email} note={t.emailNote}>
  {#if email}
    <p><strong>{email}</strong> <Badge tone="good">{t.confirmed}</Badge></p>
  {:else if !pending}
    <p>{t.noEmail}</p>
  {/if}
  {#if pending}
    <p class={{ problem: ['delayed', 'failed'].includes(pending.state) }} role="status">
      {t.pending[pending.state](pending.email)}
    </p>
  {/if}
  {#if waysIn.value.mail}
    <button class="button" onclick={() => ask('set')}>
      {pending ? t.sendAgain : email ? t.changeEmail : t.addEmail}
    </button>
  {:else}
    <p class="muted">{t.mailOff}</p>
  {/if}
  {#if pending}
    <Action kind="quiet" run={() => cancelEmail().then(show)}>{t.giveUp}</Action>
  {:else if email}
    <button class="button quiet" onclick={() => ask('remove')}>{t.removeEmail}</button>
  {/if}
</Panel>

{#if asking === 'set'}
  <Confirm
    title={t.email}
    action={t.sendConfirmation}
    submit={() => setEmail(typed, password).then(show)}
    onclose={() => ask()}
  >
    <Field
      label={t.email}
      help={t.emailHelp}
      inputmode="email"
      autocomplete="email"
      bind:value={typed}
    />
    <Confirmation bind:password />
  </Confirm>
{:else if asking === 'remove'}
  <Confirm
    title={t.email}
    action={t.removeEmail}
    submit={() => removeEmail(password).then(show)}
    onclose={() => ask()}
  >
    <p>{t.removal(email ?? '')}</p>
    <Confirmation bind:password />
  </Confirm>
{/if}

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
