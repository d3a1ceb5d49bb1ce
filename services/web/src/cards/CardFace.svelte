<!-- A card, as wide as `--card`. With no card it shows a back: the player's, unless given. -->
<script lang="ts">
  import { session } from '../account/session.svelte';
  import { cardName } from '../i18n/cards';
  import type { Card } from '../rules/cards';
  import { backOf } from './backs';
  import { faceOf } from './faces';

  const { card, back, silent = false }: { card?: Card; back?: string; silent?: boolean } = $props();
</script>

<img
  src={card ? faceOf(card) : backOf(back ?? session.me?.card_back)}
  alt={card && !silent ? cardName(card) : ''}
  draggable="false"
/>

<style>
  img {
    display: block;
    flex: none;
    width: var(--card);
    height: calc(var(--card) * 1.4);
    border-radius: calc(var(--card) * 0.075);
    background: #fffdf7;
    box-shadow:
      0 0 0 1px #0003,
      0 2px calc(var(--card) * 0.08) #0005;
    object-fit: cover;
    user-select: none;
    pointer-events: none;
  }
</style>
