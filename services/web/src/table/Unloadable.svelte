<!-- In place of a dialog whose code could not be loaded. -->
<script lang="ts">
  import { words } from '../i18n/words';
  import Dialog from '../ui/Dialog.svelte';

  const { onclose }: { onclose: () => void } = $props();
  const w = $derived(words());
</script>

<Dialog title={w.unloadable} {onclose}>
  <button class="button primary" onclick={() => location.reload()}>{w.retry}</button>
</Dialog>
