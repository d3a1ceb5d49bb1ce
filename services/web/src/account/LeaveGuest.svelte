<!-- The question before another account takes a guest's place on this device. -->
<script lang="ts">
  import Confirm from '../ui/Confirm.svelte';
  import { text } from './entry-text';
  import { whatIsLost } from './guest-loss';

  const { submit, onclose }: { submit: () => Promise<unknown>; onclose: () => void } = $props();
  const t = $derived(text());
</script>

<Confirm title={t.leaveThisAccount} action={t.signInAnyway} {submit} {onclose}>
  <p>{whatIsLost()}</p>
</Confirm>

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
