<!-- Shows nothing while the sign-in is recent, and after that the way to sign in again. -->
<script lang="ts">
  import { waysIn } from '../account/ways-in.svelte';
  import { fetchLink } from '../api/provider';
  import { Remote } from '../app/remote.svelte';
  import { router } from '../app/router.svelte';
  import Action from '../ui/Action.svelte';
  import { text } from './text';
  import { setOut } from './trip';

  const t = $derived(text());
  const { provider } = $derived(waysIn.value);
  const status = new Remote(fetchLink, { everyMs: (now) => now.recent_for_seconds * 1000 });
</script>

{#if status.value?.recent_for_seconds === 0}
  {#if provider && status.value.link}
    <p>{t.confirmFirst(provider)}</p>
    <Action run={() => setOut({ purpose: 'confirm', next: router.path })}>
      {t.confirmWith(provider)}
    </Action>
  {:else}
    <p class="problem">{t.cannotConfirm}</p>
  {/if}
{/if}
