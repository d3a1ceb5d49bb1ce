<!-- A name that opens its profile. Every name does so alike, so that none stands out as a bot's. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { router } from '../app/router.svelte';
  import Breakable from '../ui/Breakable.svelte';
  import { pathOf } from './path';

  interface Props {
    name: string;
    /** At a table or in a room: the profile opens over the screen, and the player stays. */
    inPlace?: boolean;
    /** What to show in place of the plain name. */
    children?: Snippet;
  }

  const { name, inPlace = false, children }: Props = $props();

  async function peek(event: MouseEvent) {
    if (!inPlace || event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    const here = router.path;
    const loaded = await import('./peeking').catch(() => null);
    if (here === router.path) loaded?.showProfile(name);
  }
</script>

<a href={pathOf(name)} aria-haspopup={inPlace ? 'dialog' : undefined} onclick={peek}>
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
