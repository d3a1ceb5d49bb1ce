<!-- The server gives no link during a break or an exclusion, and then nothing here hints at one. -->
<script lang="ts">
  import { Live } from '../line/live.svelte';
  import { text } from './text';

  const t = $derived(text());
  const store = new Live('store');
</script>

{#if store.value?.url && !store.problem}
  <a class="button" href={store.value.url} target="_blank" rel="noopener noreferrer">
    {t.store}<span class="unseen">. {t.storeOpensApart}</span>
  </a>
{/if}
