<!-- Warns a guest who is about to enter another account, and offers the code that keeps this one. -->
<script lang="ts">
  import { Live } from '../line/live.svelte';
  import MakeCode from '../recovery/MakeCode.svelte';
  import { text } from '../recovery/text';
  import { whatIsLost } from './guest-loss';
  import { session } from './session.svelte';

  // A banned guest has no line, and can make no code.
  const recovery = session.ban ? null : new Live('recovery');
  let making = $state(false);
</script>

<p class="problem">{whatIsLost()}</p>
{#if recovery?.value?.code_made_at_ms === null}
  <button class="button" onclick={() => (making = true)}>{text().makeCode}</button>
{/if}
{#if making}<MakeCode onclose={() => (making = false)} />{/if}

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
