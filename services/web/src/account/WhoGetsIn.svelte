<!-- Says why a way in is missing. On an open site it says nothing. -->
<script lang="ts">
  import { text } from './text';
  import { waysIn } from './ways-in.svelte';
  import { whoMayJoin } from './who-may-join';

  /** With `toPlay`, it also says that a guest cannot play with others. */
  const { toPlay = false }: { toPlay?: boolean } = $props();
  const t = $derived(text());
  const said = $derived(
    [toPlay && waysIn.playNeedsFullAccount && t.membersPlay, whoMayJoin()]
      .filter(Boolean)
      .join(' '),
  );
</script>

{#if said}<p class="muted">{said}</p>{/if}
