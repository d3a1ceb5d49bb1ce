<!-- One of the server's sentences about a play, with its cards drawn. -->
<script lang="ts">
  import CardChip from '../../cards/CardChip.svelte';
  import type { Card } from '../../rules/cards';

  const { text }: { text: string } = $props();
  // A player may be named like a card, but a name is followed by its seat. Safari has no
  // lookbehind before 16.4.
  const CARD = /( )((?:10|[2-9AJQK])[CDHS])(?=[ .,:])(?! \((?:seat|koltuk) \d)/g;
  const parts = $derived(text.replace(CARD, '$1\0$2\0').split('\0'));
</script>

{#each parts as part, index (index)}{#if index % 2}<CardChip
      card={part as Card}
    />{:else}{part}{/if}{/each}
