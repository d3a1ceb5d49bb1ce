<!-- What the host of a league night can do: invite, start early, and call it off. -->
<script lang="ts">
  import { cancelNight, startNight } from '../api/nights';
  import type { Tournament } from '../api/schema';
  import { words } from '../i18n/words';
  import { Live } from '../line/live.svelte';
  import Confirm from '../ui/Confirm.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Panel from '../ui/Panel.svelte';
  import { isAhead } from './describe';
  import Invitees from './Invitees.svelte';
  import { text } from './text';

  const { tournament, changed }: { tournament: Tournament; changed: (to: Tournament) => void } =
    $props();
  const t = $derived(text());
  const { tournament_id: id, terms, status } = $derived(tournament);
  const list = new Live('invitees', () => id);
  let asking = $state<'call' | 'start' | 'cancel'>();
  const onclose = () => (asking = undefined);
  const leftOut = $derived(
    (list.value?.invitees ?? [])
      .filter((one) => one.status === 'entered' || one.status === 'invited')
      .map((one) => one.name ?? words().formerPlayer),
  );
  // Starting checks the host in.
  const present = $derived(
    (list.value?.invitees.filter((one) => one.status === 'checked_in').length ?? 0) +
      (tournament.entry ? 1 : 0),
  );
</script>

<Panel title={t.yourNight}>
  <Loaded from={list}>
    {#snippet children(shown)}
      <Invitees {id} list={shown} isAhead={isAhead(tournament)} changed={list.set} />
    {/snippet}
  </Loaded>
  <div class="deeds">
    {#if status === 'check_in'}
      <button class="button primary" onclick={() => (asking = 'start')}>{t.startNow}</button>
    {:else if status === 'upcoming' && !terms.days_between_nights}
      <button class="button" onclick={() => (asking = 'call')}>{t.callEarly}</button>
    {/if}
    <button class="button quiet" onclick={() => (asking = 'cancel')}>{t.cancel}</button>
  </div>
</Panel>

{#if asking === 'call'}
  <Confirm
    title={t.callEarly}
    action={t.callEarly}
    submit={() => startNight(id, true).then(changed)}
    {onclose}
  >
    <p>{t.callMeans}</p>
  </Confirm>
{:else if asking === 'start' && status === 'check_in'}
  <Confirm
    title={t.startNow}
    action={t.startNow}
    submit={() => startNight(id, false).then(changed)}
    {onclose}
  >
    <p>{t.startMeans}</p>
    {#if terms.players === 4 && present % 2}<p>{t.oddOneOut}</p>{/if}
    {#if leftOut.length}<p class="names"><strong>{t.leftOut(leftOut.join(', '))}</strong></p>{/if}
  </Confirm>
{:else if asking === 'cancel'}
  <Confirm
    title={t.cancelTitle}
    action={t.cancel}
    submit={() => cancelNight(id).then(changed)}
    {onclose}
  >
    <p>{t.cancelMeans}</p>
  </Confirm>
{/if}

<style>
  .deeds {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem;
    padding-top: 0.875rem;
    border-top: 1px solid var(--sunken);
  }
  .deeds > button {
    flex: 1 1 auto;
  }
  .names {
    overflow-wrap: anywhere;
  }
</style>
