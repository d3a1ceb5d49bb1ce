<!-- A name that opens its profile. Every name links alike, so that none stands out as a bot's. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Breakable from '../ui/Breakable.svelte';

  interface Props {
    name: string;
    /** At a live table: the profile opens over the screen, so that the player keeps their seat. */
    inPlace?: boolean;
    /** What to show in place of the plain name. */
    children?: Snippet;
  }

  const { name, inPlace = false, children }: Props = $props();
</script>

<a href="/players/{encodeURIComponent(name)}" target={inPlace ? '_blank' : undefined}>
  {#if children}{@render children()}{:else}<Breakable {name} />{/if}
</a>

<style>
  a {
    color: inherit;
    text-decoration-color: color-mix(in srgb, currentColor 40%, transparent);
    text-underline-offset: 0.2em;
  }
  a:hover {
    text-decoration-color: currentColor;
  }
</style>
