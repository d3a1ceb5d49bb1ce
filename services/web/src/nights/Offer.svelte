<script lang="ts">
  import Panel from '../ui/Panel.svelte';
  import { text } from './text';

  const t = $derived(text());
</script>

<Panel felt>
  <div class="offer">
    <div>
      <h2>{t.offer}</h2>
      <p class="muted">{t.offerMeans}</p>
    </div>
    <a class="button primary" href="/tournaments/new">{t.hold}</a>
  </div>
</Panel>

<style>
  .offer {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.75rem 1rem;
  }
  .offer > div {
    flex: 100 1 15rem;
  }
  a {
    flex: 1 1 auto;
  }
</style>
