<!-- For the host: the link, who is invited and how each has answered, and inviting more. -->
<script lang="ts">
  import * as api from '../api/nights';
  import type { TournamentInvitee, TournamentInvitees } from '../api/schema';
  import { words } from '../i18n/words';
  import { Live } from '../line/live.svelte';
  import Action from '../ui/Action.svelte';
  import Badge from '../ui/Badge.svelte';
  import Confirm from '../ui/Confirm.svelte';
  import Field from '../ui/Field.svelte';
  import Icon from '../ui/Icon.svelte';
  import List from '../ui/List.svelte';
  import Row from '../ui/Row.svelte';
  import ShareLink from '../ui/ShareLink.svelte';
  import FriendPicks from './FriendPicks.svelte';
  import { namesIn, sayWhichName } from './inviting';
  import { text } from './text';

  interface Props {
    id: string;
    list: TournamentInvitees;
    isAhead: boolean;
    changed: (list: TournamentInvitees) => void;
  }

  const { id, list, isAhead, changed }: Props = $props();
  const t = $derived(text());
  const circle = new Live('friends');
  const friends = $derived(
    circle.value?.friends.filter(({ name }) => !list.invitees.some((one) => one.name === name)) ??
      [],
  );
  let asking = $state<'invite' | 'link'>();
  let removing = $state.raw<TournamentInvitee>();
  let picked = $state<string[]>([]);
  let names = $state('');
  const onclose = () => (asking = removing = undefined);
  const nameOf = (one: TournamentInvitee) => one.name ?? words().formerPlayer;
  const hasEntered = ({ status }: TournamentInvitee) =>
    status === 'entered' || status === 'checked_in';

  async function invite() {
    const whom = { usernames: namesIn(names), friend_ids: picked };
    if (whom.usernames.length || picked.length)
      changed(await api.invite(id, whom).catch(sayWhichName));
    [names, picked] = ['', []];
  }
</script>

{#if list.link_code}
  <p class="muted">{t.linkMeans} {isAhead ? '' : t.watchOnly}</p>
  <ShareLink path="/tournaments/{id}/join/{list.link_code}" label={t.link} />
{:else}
  <p class="muted">{t.linkIsOff}</p>
{/if}
<div class="ways">
  <button class="button" onclick={() => (asking = 'invite')}>
    <Icon name="befriend" />{t.invite}
  </button>
  {#if list.link_code}
    <button class="button quiet" onclick={() => (asking = 'link')}>{t.endLink}</button>
  {:else}
    <Action run={() => api.renewLink(id).then(changed)}>{t.newLink}</Action>
  {/if}
</div>

{#if list.invitees.length}
  <h3>
    {t.invitations}
    <span class="muted">
      {t.coming(list.invitees.filter(hasEntered).length, list.invitees.length)}
    </span>
  </h3>
  <List>
    {#each list.invitees as one (one.invitation_id)}
      <Row title={nameOf(one)} named notes={[one.by_link && t.byLink]}>
        <span class="answer">
          <Badge
            tone={one.status === 'checked_in' ? 'good' : hasEntered(one) ? 'brass' : undefined}
          >
            {t.answers[one.status]}
          </Badge>
          {#if isAhead || !hasEntered(one)}
            <button
              class="button quiet square"
              aria-label="{t.remove}: {nameOf(one)}"
              onclick={() => (removing = one)}
            >
              <Icon name="close" />
            </button>
          {/if}
        </span>
      </Row>
    {/each}
  </List>
{/if}

{#if asking === 'invite'}
  <Confirm title={t.whom} action={t.invite} submit={invite} {onclose}>
    <FriendPicks {friends} bind:picked />
    <Field label={t.names} help={t.namesHelp} required={!picked.length} bind:value={names} />
  </Confirm>
{:else if asking === 'link'}
  <Confirm
    title={t.endLink}
    action={t.endLink}
    submit={() => api.endLink(id).then(changed)}
    {onclose}
  >
    <p>{t.newLinkMeans}</p>
  </Confirm>
{:else if removing}
  <Confirm
    title={t.removeTitle(nameOf(removing))}
    action={t.remove}
    submit={() => api.uninvite(id, removing!.invitation_id).then(changed)}
    {onclose}
  >
    <p>{t.removeMeans}</p>
  </Confirm>
{/if}

<style>
  .ways,
  .answer,
  h3 {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.25rem 0.5rem;
  }
  .ways > :global(*) {
    flex: 1 1 auto;
  }
  h3 {
    align-items: baseline;
    justify-content: space-between;
    font-size: 1rem;
  }
  h3 span {
    font-weight: 400;
  }
</style>
