<!-- The newest invitation to a room. -->
<script lang="ts">
  import { dismissInvitation } from '../api/friends';
  import { router } from '../app/router.svelte';
  import { describeSetup, words } from '../i18n/words';
  import { Live } from '../line/live.svelte';
  import { runningTable } from '../lobby/following.svelte';
  import { joinRoom } from '../lobby/seating';
  import Action from '../ui/Action.svelte';
  import Call from './Call.svelte';
  import { text } from './text';

  const { atTable }: { atTable: boolean } = $props();
  const AT_TABLE_MS = 8000;
  const t = $derived(text());
  const invitations = new Live('invitations');
  const queue = new Live('queue');
  const newest = $derived(invitations.value?.invitations.find(({ path }) => path !== router.path));
  const sentAt = $derived(newest?.at_ms);
  // One who is playing is told, and is asked again after the match.
  let toldOf = $state<number>();

  $effect(() => {
    const at = sentAt;
    if (!at || !atTable) return;
    const timer = setTimeout(() => (toldOf = at), AT_TABLE_MS);
    return () => clearTimeout(timer);
  });
</script>

{#if newest && !(atTable && toldOf === sentAt)}
  {const { code, name } = $derived(newest)}
  <Call
    title={t.invites(name ?? words().formerPlayer)}
    note={describeSetup(newest)}
    dismiss={() => dismissInvitation(code).finally(invitations.reload)}
  >
    {#if !runningTable(queue.value)}
      <Action kind="primary" run={() => joinRoom(code).finally(invitations.reload)}>
        {t.join}
      </Action>
    {/if}
  </Call>
{/if}
