<!-- In place of a table that is still being reached, or that may not be watched. -->
<script lang="ts">
  import SignUpLink from '../account/SignUpLink.svelte';
  import { isRefusal } from '../api/http';
  import Frame from '../app/Frame.svelte';
  import { sentenceFor } from '../i18n/refusals';
  import { words } from '../i18n/words';
  import { text as tableText } from '../table/text';
  import Empty from '../ui/Empty.svelte';
  import Page from '../ui/Page.svelte';
  import { text } from './text';

  interface Props {
    problem: unknown;
    wasWatching: boolean;
    online: boolean;
  }

  const { problem, wasWatching, online }: Props = $props();
  const t = $derived(text());
  const w = $derived(words());

  // The table had the focus, and is gone.
  $effect(() => {
    if (wasWatching) document.querySelector('main')?.focus({ preventScroll: true });
  });
</script>

{#if problem}
  <Frame>
    <Page title={wasWatching ? t.cutOff : t.closed}>
      <div role="alert">
        <Empty
          icon="lock"
          text={isRefusal(problem, 'cannot_watch') ? t.closedNote : sentenceFor(problem)}
        />
      </div>
      {#if isRefusal(problem, 'guest_account')}<SignUpLink kind="primary" />
      {:else}<a class="button primary" href="/watch">{t.another}</a>{/if}
      <a class="button" href="/">{w.toLobby}</a>
    </Page>
  </Frame>
{:else}
  <main tabindex="-1">
    <Page title={w.screens.watch}>
      <p role="status">{online ? w.loading : tableText().reconnecting}</p>
      <a class="button" href="/">{w.toLobby}</a>
    </Page>
  </main>
{/if}
