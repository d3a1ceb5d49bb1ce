<script lang="ts">
  import { copySelection } from '../app/clipboard';
  import { words } from '../i18n/words';
  import { site } from '../site/site.svelte';

  const { path, label, action }: { path: string; label: string; action?: string } = $props();
  const url = $derived(location.origin + path);
  let field: HTMLInputElement;

  async function share() {
    // It rejects when the player closes the share sheet, which needs no word from us.
    if (navigator.share) return navigator.share({ title: site.name, url }).catch(() => {});
    field.select();
    copySelection(words().copied);
  }
</script>

<div class="row">
  <input
    class="input"
    readonly
    aria-label={label}
    value={url}
    bind:this={field}
    onfocus={() => field.select()}
  />
  <button class="button" onclick={share}>{action ?? words().share}</button>
</div>
