<!-- An invitation's link. It invites whoever opens it, and leads on to the tournament. -->
<script lang="ts">
  import { withReturn } from '../account/next';
  import { session } from '../account/session.svelte';
  import { isRefusal, isTransient } from '../api/http';
  import { followLink } from '../api/nights';
  import { Remote } from '../app/remote.svelte';
  import { router } from '../app/router.svelte';
  import { sentenceFor } from '../i18n/refusals';
  import { words } from '../i18n/words';
  import Empty from '../ui/Empty.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Panel from '../ui/Panel.svelte';
  import Screen from '../ui/Screen.svelte';
  import { text } from './text';

  const { id, code }: { id: string; code: string } = $props();
  const t = $derived(text());
  const invited = new Remote(() => followLink(id, code));

  $effect(() => {
    if (invited.value) router.go(`/tournaments/${id}`, { replace: true });
  });
</script>

<Screen title={t.opening} back={{ href: '/tournaments', label: words().screens.tournaments }}>
  <Panel>
    {#if invited.problem && !isTransient(invited.problem)}
      <div role="alert">
        <Empty icon="lock" text={sentenceFor(invited.problem)}>
          {#if session.me?.guest && isRefusal(invited.problem, 'guest_account')}
            <a class="button primary" href={withReturn('/sign-up')}>{t.makeAccount}</a>
          {:else}
            <a class="button" href="/tournaments">{t.allTournaments}</a>
          {/if}
        </Empty>
      </div>
    {:else}
      <Loaded from={invited} />
    {/if}
  </Panel>
</Screen>
