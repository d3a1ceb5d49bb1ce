<!-- At a table that can be watched: its link, and the player's way to refuse onlookers. -->
<script lang="ts">
  import { changeProfile } from '../api/profiles';
  import { Live } from '../line/live.svelte';
  import Toggle from '../ui/Toggle.svelte';
  import OnlookersLink from './OnlookersLink.svelte';
  import { Switch } from './switch.svelte';
  import { text } from './text';

  const { tableId }: { tableId: string } = $props();
  const t = $derived(text());
  const account = new Live('account');
  const admitting = new Switch(
    () => !account.value?.refuses_onlookers,
    async (on) => account.set(await changeProfile({ refuses_onlookers: !on })),
  );
</script>

<details>
  <summary>{t.onlookers}</summary>
  <div class="stack">
    <Toggle bind:checked={admitting.isOn}>{t.letWatch}</Toggle>
    {#if admitting.isOn}<OnlookersLink path="/watch/{tableId}" note={t.mayBeWatched} />
    {:else}<p class="muted">{t.youRefuse}</p>{/if}
  </div>
</details>

<style>
  summary {
    padding: 0.15rem 0;
    font-weight: 600;
    cursor: pointer;
  }
  .stack {
    gap: 0.5rem;
  }
</style>
