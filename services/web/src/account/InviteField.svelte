<!-- Asks for an invite where one is needed. A code that came by link is checked at once. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { checkInvite } from '../api/accounts';
  import { isRefusal } from '../api/http';
  import { sentenceFor } from '../i18n/refusals';
  import Field from '../ui/Field.svelte';
  import { text } from './entry-text';
  import { invite } from './invite.svelte';
  import { waysIn } from './ways-in.svelte';

  const { needed }: { needed?: boolean } = $props();
  const t = $derived(text());
  const isNeeded = $derived(needed ?? waysIn.value.sign_up === 'invite');
  let checked = $state.raw<{ code: string; problem?: unknown }>();
  const verdict = $derived(checked?.code === invite.sent ? checked : undefined);

  async function check() {
    const code = invite.sent;
    if (!code) return;
    try {
      await checkInvite(code);
      checked = { code };
    } catch (problem) {
      // Any other trouble is said when the form is sent.
      if (isRefusal(problem, 'invalid_invite')) checked = { code, problem };
    }
  }

  $effect(() => {
    if (isNeeded) void untrack(check);
  });
</script>

{#if isNeeded}
  <Field
    label={t.inviteCode}
    help={verdict && !verdict.problem ? t.inviteIsGood : t.inviteHelp}
    autocapitalize="characters"
    bind:value={invite.code}
  />
  {#if verdict?.problem}<p class="problem" role="alert">{sentenceFor(verdict.problem)}</p>{/if}
{/if}
