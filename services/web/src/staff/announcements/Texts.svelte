<!-- What the staff wrote: once if both languages have the same. -->
<script lang="ts">
  import LongText from '../ui/LongText.svelte';
  import { text } from './text';

  const { written }: { written: { text_tr: string; text_en: string } } = $props();
  const t = $derived(text());
</script>

{#if written.text_tr !== written.text_en}
  <div lang="tr"><LongText label={t.turkish} text="TR: {written.text_tr}" /></div>
  <div lang="en"><LongText label={t.english} text="EN: {written.text_en}" /></div>
{:else if written.text_tr}
  <div><LongText label={t.message} text={written.text_tr} /></div>
{/if}

<style>
  /* On a phone the table scrolls, sooner than break every word. */
  div {
    min-width: 13rem;
  }
</style>
