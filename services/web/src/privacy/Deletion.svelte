<script lang="ts">
  import { session } from '../account/session.svelte';
  import { cancelDeletion, fetchDeletion, requestDeletion } from '../api/privacy';
  import { notices } from '../app/notices.svelte';
  import { Remote } from '../app/remote.svelte';
  import { router } from '../app/router.svelte';
  import { formatDate } from '../i18n/formats';
  import Confirmation from '../provider/Confirmation.svelte';
  import { library } from '../puzzles/library.svelte';
  import Action from '../ui/Action.svelte';
  import Confirm from '../ui/Confirm.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Panel from '../ui/Panel.svelte';
  import Toggle from '../ui/Toggle.svelte';
  import { text } from './text';

  const t = $derived(text());
  const deletion = new Remote(fetchDeletion);
  let asking = $state(false);
  let password = $state('');

  async function isDeleted() {
    const answer = await requestDeletion(password || undefined);
    if (answer.status === 'deleted') return true;
    deletion.set(answer);
    return false;
  }

  function submit() {
    const here = router.path;
    const { account } = library;
    return session.leaveBy(isDeleted, () => {
      if (account) library.erase(account);
      notices.say(text().deleted);
      if (router.path === here) router.go('/');
    });
  }

  function onclose() {
    asking = false;
    password = '';
  }
</script>

<Panel title={t.deletion} note={t.deletionNote}>
  <Loaded from={deletion}>
    {#snippet children({ status, not_before_ms })}
      {#if status === 'pending'}
        <p class="problem" role="status">
          {not_before_ms ? t.afterExclusion(formatDate(not_before_ms)) : t.afterStakes}
        </p>
        <Action run={() => cancelDeletion().then(deletion.set)}>{t.keep}</Action>
      {:else}
        <button class="button" onclick={() => (asking = true)}>{t.delete}</button>
      {/if}
    {/snippet}
  </Loaded>
</Panel>

{#if asking}
  <Confirm title={t.deletion} action={t.deleteForGood} {submit} {onclose}>
    <p>{t.whatIsLost}</p>
    <Confirmation bind:password />
    <Toggle required checked={false}>{t.understood}</Toggle>
  </Confirm>
{/if}
