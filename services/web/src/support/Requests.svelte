<!-- The form for writing to support, and what the player has written before. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { session } from '../account/session.svelte';
  import { fetchSupportRequests, writeToSupport } from '../api/support';
  import { notices } from '../app/notices.svelte';
  import { Feed } from '../app/remote.svelte';
  import { words } from '../i18n/words';
  import { Live } from '../line/live.svelte';
  import Empty from '../ui/Empty.svelte';
  import FeedList from '../ui/FeedList.svelte';
  import Form from '../ui/Form.svelte';
  import Panel from '../ui/Panel.svelte';
  import Exchange from './Exchange.svelte';
  import MessageField from './MessageField.svelte';
  import { text } from './text';

  const t = $derived(text());
  const requests = new Feed(fetchSupportRequests);
  // A banned player has no line and no inbox.
  const inbox = session.ban ? null : new Live('inbox');
  const lastAnswer = $derived(
    inbox?.value?.notices.find(({ kind }) => kind === 'support_answered')?.seq,
  );
  let message = $state('');

  $effect(() => void (lastAnswer && untrack(requests.reload)));

  async function send() {
    await writeToSupport(message);
    message = '';
    notices.say(t.sent);
    await requests.reload();
  }
</script>

<svelte:document onvisibilitychange={() => inbox || document.hidden || requests.reload()} />

<Panel title={t.write}>
  {#if inbox}
    <p>{t.aboutAMatch} <a href="/history">{words().screens.history}</a></p>
  {/if}
  <Form action={t.send} submit={send}>
    <MessageField label={t.message} bind:value={message} />
    <p class="muted">{t.noSecrets}</p>
  </Form>
</Panel>

<Panel title={t.earlier}>
  <FeedList feed={requests}>
    {#snippet item(request)}
      <li class="stack">
        <Exchange asked={request} waiting={inbox ? t.answerComes : t.comeBack} />
      </li>
    {/snippet}
    {#snippet empty()}<Empty icon="chat" text={t.none} />{/snippet}
  </FeedList>
</Panel>

<style>
  li {
    gap: 0.5rem;
    padding: 0.875rem 0.5rem;
  }
</style>
