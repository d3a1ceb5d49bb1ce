<script lang="ts">
  import { text as entry } from '../account/entry-text';
  import { session } from '../account/session.svelte';
  import { fetchRenaming, rename } from '../api/identity';
  import { notices } from '../app/notices.svelte';
  import { Remote } from '../app/remote.svelte';
  import { formatMoment } from '../i18n/formats';
  import Confirmation from '../provider/Confirmation.svelte';
  import Confirm from '../ui/Confirm.svelte';
  import Field from '../ui/Field.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Panel from '../ui/Panel.svelte';
  import { text } from './text';

  const t = $derived(text());
  const renaming = new Remote(fetchRenaming);
  let asking = $state(false);
  let username = $state('');
  let password = $state('');

  async function submit() {
    const me = await rename(username, password || undefined);
    session.show(me);
    notices.say(t.renamed(me.username));
    void renaming.reload();
  }

  function onclose() {
    asking = false;
    username = password = '';
  }
</script>

<Panel title={entry().username}>
  <p><strong>{session.me?.username}</strong></p>
  <Loaded from={renaming}>
    {#snippet children({ limit, left, next_at_ms })}
      {#if left}
        <button class="button" onclick={() => (asking = true)}>{t.rename}</button>
      {:else}
        <p class="muted">
          {next_at_ms ? t.nextChange(limit, formatMoment(next_at_ms)) : t.onlyStaff}
        </p>
      {/if}
    {/snippet}
  </Loaded>
</Panel>

{#if asking && renaming.value}
  {const { limit, left, hold_days } = $derived(renaming.value)}
  <Confirm title={t.rename} action={t.rename} {submit} {onclose}>
    <p>{t.whatChanges} {t.changesLeft(left, limit)} {hold_days ? t.heldFor(hold_days) : ''}</p>
    <Field label={t.newName} help={entry().usernameHelp} bind:value={username} />
    <Confirmation bind:password />
  </Confirm>
{/if}

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
