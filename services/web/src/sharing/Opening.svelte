<!-- A shared match, or the wait for it. A dead link gets no button to try again. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { isRefusal } from '../api/http';
  import type { SharedMatch } from '../api/schema';
  import type { Source } from '../app/remote.svelte';
  import { sentenceFor } from '../i18n/refusals';
  import { words } from '../i18n/words';
  import Empty from '../ui/Empty.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Panel from '../ui/Panel.svelte';

  const { shared, children }: { shared: Source<SharedMatch>; children?: Snippet<[SharedMatch]> } =
    $props();
</script>

{#if isRefusal(shared.problem, 'share_not_found')}
  <Panel>
    <div role="alert">
      <Empty icon="lock" text={sentenceFor(shared.problem)}>
        <a class="button" href="/">{words().toLobby}</a>
      </Empty>
    </div>
  </Panel>
{:else}
  <Loaded from={shared} {children} />
{/if}
