<!-- Leaving a round robin that is under way. -->
<script lang="ts">
  import Confirm from '../../ui/Confirm.svelte';
  import { text } from './text';

  const { partner, withdraw }: { partner?: string | null; withdraw: () => Promise<void> } =
    $props();
  const t = $derived(text());
  let asking = $state(false);
</script>

<button class="button quiet" onclick={() => (asking = true)}>{t.retire}</button>
{#if asking}
  <Confirm
    title={t.retireTitle}
    action={t.retire}
    submit={withdraw}
    onclose={() => (asking = false)}
  >
    <p>{partner ? t.retirePaired(partner) : t.retireAlone}</p>
  </Confirm>
{/if}

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
