<!-- A room's link, for a visitor with no account. Nobody is made a guest for a room that is shut. -->
<script lang="ts">
  import { isRefusal } from '../api/http';
  import { previewRoom } from '../api/matchmaking';
  import { Remote } from '../app/remote.svelte';
  import { explain } from '../i18n/refusals';
  import { describeSetup, words } from '../i18n/words';
  import Action from '../ui/Action.svelte';
  import { withReturn } from '../account/next';
  import { text } from './text';

  const { code, onjoin }: { code: string; onjoin: () => Promise<unknown> } = $props();
  const t = $derived(text());
  const w = $derived(words());
  const preview = new Remote(() => previewRoom(code));
  const obstacle = $derived.by(() => {
    if (isRefusal(preview.problem, 'room_not_found')) return 'room_not_found';
    const status = preview.value?.status;
    return status && status !== 'open' ? `room_${status}` : undefined;
  });

  async function join() {
    await preview.reload();
    if (!obstacle) await onjoin();
  }
</script>

{#if obstacle}
  <p class="problem" role="alert">{explain({ code: obstacle })}</p>
  {#if obstacle !== 'room_not_found'}
    <p><a href={withReturn('/sign-in')}>{t.signInIfSeated}</a></p>
  {/if}
  <a class="button" href="/">{w.toLobby}</a>
{:else if preview.value || preview.problem}
  {#if preview.value}
    <p>{t.invited}</p>
    <p class="muted">{describeSetup(preview.value)}</p>
  {:else}
    <p>{t.roomUnchecked}</p>
  {/if}
  <Action kind="primary" run={join}>{t.join}</Action>
{:else}
  <p>{w.loading}</p>
{/if}
