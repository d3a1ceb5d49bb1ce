<!-- A screen that comes before the console's pages: one panel, and the language switch. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import LanguageSwitch from './LanguageSwitch.svelte';

  const { title, children }: { title: string; children: Snippet } = $props();
</script>

<main>
  <section class="panel narrow stack">
    <h1>{title}</h1>
    {@render children()}
  </section>
  <div><LanguageSwitch /></div>
</main>

<style>
  main {
    padding: 10vh 1rem 1rem;
  }
  div {
    position: absolute;
    inset: 0.5rem 1rem auto auto;
  }
</style>
