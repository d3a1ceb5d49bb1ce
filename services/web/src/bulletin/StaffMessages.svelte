<!-- What the staff have written to a banned player, who has no inbox. -->
<script lang="ts">
  import { fetchStaffMessages } from '../api/inbox';
  import { Feed } from '../app/remote.svelte';
  import { formatMoment } from '../i18n/formats';
  import FeedList from '../ui/FeedList.svelte';
  import Panel from '../ui/Panel.svelte';
  import Row from '../ui/Row.svelte';
  import { text } from './text';

  const feed = new Feed(fetchStaffMessages);
  export const reload = feed.reload;
</script>

{#if feed.value?.items.length}
  <Panel title={text().messages}>
    <FeedList {feed}>
      {#snippet item(message)}
        <Row icon="chat" title={formatMoment(message.at_ms)} notes={[message.text]} />
      {/snippet}
      {#snippet empty()}{/snippet}
    </FeedList>
  </Panel>
{/if}
