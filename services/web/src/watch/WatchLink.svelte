<!-- The way to a running table, as an onlooker. -->
<script lang="ts">
  import Icon from '../ui/Icon.svelte';
  import { text } from './text';

  interface Props {
    tableId: string;
    /** Who plays there. It tells the links of a list apart for a screen reader. */
    label?: string;
    /** Only the eye shows, for a narrow place. */
    compact?: boolean;
    primary?: boolean;
  }

  const { tableId, label, compact = false, primary = false }: Props = $props();
  const name = $derived(label ? `${text().watch}: ${label}` : text().watch);
</script>

<a
  class={['button', { 'quiet square': compact, primary }]}
  href="/watch/{tableId}"
  aria-label={name}
>
  <Icon name="eye" />{#if !compact}{text().watch}{/if}
</a>

<style>
  a:not(.square) {
    gap: 0.35rem;
    width: auto;
    padding: 0.2rem 0.7rem;
    font-size: 0.9rem;
  }
</style>
