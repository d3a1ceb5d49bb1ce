<script lang="ts">
  import { words } from '../i18n/words';
  import Page from '../ui/Page.svelte';
  import { releases } from './releases.svelte';

  const w = $derived(words());

  // The link may be to a screen that only a newer release has.
  $effect(() => releases.adopt?.());
</script>

<Page title={w.notFound}><a class="button primary" href="/">{w.toLobby}</a></Page>
