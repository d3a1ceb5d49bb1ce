<!-- A name in a narrow place. A long one is set smaller and wraps. -->
<script lang="ts">
  import Breakable from '../ui/Breakable.svelte';
  import { isLong } from './seats';

  const { name, lines = 2 }: { name: string; lines?: number } = $props();
</script>

<span class={{ long: isLong(name) }} style:--lines={lines} title={name}>
  <Breakable {name} />
</span>

<style>
  span {
    display: -webkit-box;
    /* Room above the first line, or İ loses its dot. */
    margin-top: -0.2em;
    padding-top: 0.2em;
    overflow: hidden;
    line-height: 1.15;
    overflow-wrap: anywhere;
    white-space: normal;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: var(--lines);
    line-clamp: var(--lines);
  }
  .long {
    font-size: max(0.7rem, 0.85em);
  }
</style>
