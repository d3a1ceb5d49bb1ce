<!-- On a player's page: what the staff have written to them, and the way to write more. -->
<script lang="ts">
  import type { AccountStanding } from '../../api/schema';
  import { Feed } from '../../app/remote.svelte';
  import { formatMoment } from '../../i18n/formats';
  import Panel from '../../ui/Panel.svelte';
  import { fetchMessages, sendMessage } from '../api/announcements';
  import Deed from '../ui/Deed.svelte';
  import FeedTable from '../ui/FeedTable.svelte';
  import LongText from '../ui/LongText.svelte';
  import TextArea from '../ui/TextArea.svelte';
  import { text } from './text';

  const { standing }: { standing: AccountStanding } = $props();
  const t = $derived(text());
  const id = $derived(standing.account.account_id);
  const feed = new Feed((cursor?: string) => fetchMessages(id, cursor));
  let typed = $state('');
</script>

<Panel title={t.messages}>
  <Deed
    opener={t.write}
    title={t.writeTo(standing.account.username)}
    action={t.send}
    done={t.sent}
    reset={() => (typed = '')}
    submit={(key) => sendMessage(id, key, typed)}
    after={feed.reload}
  >
    <TextArea label={t.message} name="text" help={t.messageHelp} bind:value={typed} />
  </Deed>
  <FeedTable {feed} caption={t.messages} headings={t.messageHeadings} empty={t.noMessages}>
    {#snippet cells(message)}
      <td class="short">
        {formatMoment(message.at_ms)}<br />
        <span class="muted">{message.read ? t.read : t.unread}</span>
      </td>
      <td><LongText label={formatMoment(message.at_ms)} text={message.text ?? ''} /></td>
    {/snippet}
  </FeedTable>
</Panel>
