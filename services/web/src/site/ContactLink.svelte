<script lang="ts">
  import { site } from './site.svelte';

  const contact = $derived(site.contact ?? '');
</script>

<a href={/^https?:/.test(contact) ? contact : `mailto:${contact}`}>{contact}</a>

<style>
  a {
    overflow-wrap: anywhere;
  }
</style>
