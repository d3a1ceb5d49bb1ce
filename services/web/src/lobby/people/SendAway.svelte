<!-- The host of an open room removes a member who is there. -->
<script lang="ts">
  import Confirm from '../../ui/Confirm.svelte';
  import Icon from '../../ui/Icon.svelte';
  import { text } from './text';

  const { name, send }: { name: string; send: () => Promise<unknown> } = $props();
  const t = $derived(text().listing);
  let isAsking = $state(false);
</script>

<button class="button square" aria-label="{t.sendAway}: {name}" onclick={() => (isAsking = true)}>
  <Icon name="leave" />
</button>
{#if isAsking}
  <Confirm
    title={t.sendAwayNow(name)}
    action={t.sendAway}
    submit={send}
    onclose={() => (isAsking = false)}
  >
    <p>{t.sendAwayCost}</p>
  </Confirm>
{/if}
