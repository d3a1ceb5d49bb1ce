<!-- A username has no spaces. This lets it wrap where one of its words ends, and not within one. -->
<script lang="ts">
  const { name }: { name: string } = $props();
  const parts = $derived(name.replace(/_+|\p{Ll}(?=\p{Lu}|\d\d)/gu, '$&\n').split('\n'));
</script>

{#each parts as part, at (at)}{part}<wbr />{/each}
