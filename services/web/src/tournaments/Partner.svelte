<!-- Pairs two players for an Eşli knock-out: one sends a link or a code, and the other uses it. -->
<script lang="ts">
  import type { EntryChoice } from '../api/schema';
  import Action from '../ui/Action.svelte';
  import Confirm from '../ui/Confirm.svelte';
  import Field from '../ui/Field.svelte';
  import ShareLink from '../ui/ShareLink.svelte';
  import { text } from './text';

  interface Props {
    id: string;
    code: string | null | undefined;
    enter: (pairing: EntryChoice) => Promise<void>;
  }

  const { id, code, enter }: Props = $props();
  const t = $derived(text());
  let typing = $state(false);
  let typed = $state('');
  // The whole link may be pasted.
  const submit = () => enter({ pair_code: /\/pair\/(\w+)/.exec(typed)?.[1] ?? typed.trim() });
</script>

{#if code}
  <p>{t.sendToPartner} <strong>{code}</strong></p>
  <ShareLink path="/tournaments/{id}/pair/{code}" label={t.partnerLink} />
{/if}
<div class="row">
  {#if !code}<Action run={() => enter({ invite_partner: true })}>{t.invitePartner}</Action>{/if}
  <button class="button" onclick={() => (typing = true)}>{t.haveCode}</button>
</div>
<p class="muted">{t.partnerIsFound}</p>

{#if typing}
  <Confirm title={t.haveCode} action={t.acceptPartner} {submit} onclose={() => (typing = false)}>
    <Field label={t.partnerCode} bind:value={typed} />
  </Confirm>
{/if}
