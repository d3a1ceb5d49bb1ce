<script lang="ts">
  import Paragraphs from '../account/Paragraphs.svelte';
  import { call } from '../api/http';
  import { Remote } from '../app/remote.svelte';
  import { settings } from '../app/settings.svelte';
  import { words } from '../i18n/words';
  import Loaded from '../ui/Loaded.svelte';
  import Page from '../ui/Page.svelte';
  import { site } from './site.svelte';

  const page = new Remote(() => call('GET', '/v1/site/privacy'));
</script>

<Page title={words().screens.privacy} wide>
  {#if site.privacy_url?.startsWith('http')}
    <a href={site.privacy_url}>{site.privacy_url}</a>
  {:else}
    <Loaded from={page}>
      {#snippet children(shown)}<Paragraphs text={shown.text[settings.language]} />{/snippet}
    </Loaded>
  {/if}
</Page>

<style>
  a {
    overflow-wrap: anywhere;
  }
</style>
