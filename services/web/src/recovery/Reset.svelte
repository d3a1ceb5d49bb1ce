<!-- A one-time link, from staff or by mail. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { isRefusal } from '../api/http';
  import { Remote } from '../app/remote.svelte';
  import { sentenceFor } from '../i18n/refusals';
  import Loaded from '../ui/Loaded.svelte';
  import Page from '../ui/Page.svelte';
  import { ownerOf } from './attempt';
  import { Fragment } from './fragment.svelte';
  import { text } from './text';
  import UseCode from './UseCode.svelte';

  const t = $derived(text());
  const link = new Fragment();
  const found = new Remote(async () => {
    const { code } = link;
    // A call reads the token, and must not be made again when the spent code changes that.
    return { code, owner: await untrack(() => ownerOf(code)) };
  });
</script>

{#if found.value}
  {#key found.value}<UseCode {...found.value} />{/key}
{:else}
  <Page title={t.getBackIn}>
    {#if isRefusal(found.problem, 'invalid_reset_code')}
      <p class="problem" role="alert">{sentenceFor(found.problem)}</p>
      <a class="button primary" href="/forgot">{t.otherWays}</a>
    {:else}
      <Loaded from={found} />
    {/if}
  </Page>
{/if}
