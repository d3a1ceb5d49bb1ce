<!-- A switch for each sort of push, or the reason that there are none. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { session } from '../account/session.svelte';
  import { sentenceFor } from '../i18n/refusals';
  import Toggle from '../ui/Toggle.svelte';
  import type { Sort } from './device';
  import { push } from './push.svelte';
  import { text } from './text';

  const SORTS = ['tournament', 'invitation', 'table'] as const;
  const t = $derived(text());
  const accountId = $derived(session.me?.account_id);
  let problem = $state.raw<unknown>();
  let wasDismissed = $state(false);

  async function set(sort: Sort, isOn: boolean) {
    const sorts = SORTS.filter((one) => (one === sort ? isOn : push.sorts?.includes(one)));
    [problem, wasDismissed] = [undefined, false];
    await push.choose(sorts).catch((error) => (problem = error));
    wasDismissed = isOn && Notification.permission === 'default';
  }

  $effect(() => {
    if (accountId) untrack(push.check).catch((error) => (problem = error));
  });
</script>

<fieldset>
  <legend>{t.title}</legend>
  {#if !push.obstacle}
    <p class="muted">{t.about}</p>
    {#each SORTS as sort (sort)}
      <Toggle bind:checked={() => !!push.sorts?.includes(sort), (isOn) => set(sort, isOn)}>
        {t.sorts[sort]}
      </Toggle>
    {/each}
  {/if}
  <div role="status">
    {#if push.obstacle}
      <p class="muted">{t.obstacles[push.obstacle]}</p>
    {:else if problem}
      <p class="problem">{sentenceFor(problem)}</p>
    {:else if wasDismissed}
      <p class="problem">{t.notAllowed}</p>
    {/if}
  </div>
</fieldset>

<style>
  fieldset {
    min-width: 0;
    padding: 0;
    border: 0;
  }
  legend {
    padding: 0 0 0.15rem;
    font-weight: 600;
  }
</style>
