<!-- Who is invited to a tournament, and its link. It asks the server when it opens. -->
<script lang="ts">
  import { Remote } from '../../app/remote.svelte';
  import { words } from '../../i18n/words';
  import { namesIn, sayWhichName } from '../../nights/inviting';
  import { text } from '../../nights/text';
  import Action from '../../ui/Action.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import Field from '../../ui/Field.svelte';
  import Form from '../../ui/Form.svelte';
  import List from '../../ui/List.svelte';
  import Loaded from '../../ui/Loaded.svelte';
  import Row from '../../ui/Row.svelte';
  import ShareLink from '../../ui/ShareLink.svelte';
  import * as api from '../api/tournaments';
  import { text as admin } from './text';

  const { id, name, onclose }: { id: string; name: string; onclose: () => void } = $props();
  const t = $derived(text());
  const list = new Remote(() => api.fetchInvitees(id));
  let names = $state('');

  async function submit() {
    list.set(await api.invite(id, namesIn(names)).catch(sayWhichName));
    names = '';
  }
</script>

<Dialog title="{t.invitations}: {name}" {onclose}>
  <Loaded from={list}>
    {#snippet children({ invitees, link_code })}
      <Form action={t.invite} {submit}>
        <Field label={t.names} name="usernames" help={t.namesHelp} bind:value={names} />
      </Form>
      {#if link_code}
        <p class="muted">{t.linkMeans}</p>
        <ShareLink path="/tournaments/{id}/join/{link_code}" label={t.link} />
      {/if}
      <Action run={() => (link_code ? api.endLink(id) : api.renewLink(id)).then(list.set)}>
        {link_code ? t.endLink : t.newLink}
      </Action>
      {#if invitees.length}
        <p class="muted">{admin().removingMeans}</p>
        <List>
          {#each invitees as one (one.invitation_id)}
            {const who = $derived(one.name ?? words().formerPlayer)}
            <Row title={who} named notes={[t.answers[one.status], one.by_link && t.byLink]}>
              <Action
                label="{t.remove}: {who}"
                run={() => api.uninvite(id, one.invitation_id).then(list.set)}
              >
                {t.remove}
              </Action>
            </Row>
          {/each}
        </List>
      {/if}
    {/snippet}
  </Loaded>
</Dialog>
