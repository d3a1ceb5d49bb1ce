<!-- Friend requests that wait, for the player's answer or for somebody else's. -->
<script lang="ts">
  import { acceptRequest, dismissRequest } from '../api/friends';
  import type { FriendRequest } from '../api/schema';
  import PlayerName from '../players/PlayerName.svelte';
  import Action from '../ui/Action.svelte';
  import Icon from '../ui/Icon.svelte';
  import List from '../ui/List.svelte';
  import Panel from '../ui/Panel.svelte';
  import Portrait from '../ui/Portrait.svelte';
  import Row from '../ui/Row.svelte';
  import { unlessGone } from './asking';
  import { text } from './text';

  interface Props {
    way: 'incoming' | 'outgoing';
    requests: FriendRequest[] | undefined;
    changed: () => Promise<void>;
  }

  const { way, requests, changed }: Props = $props();
  const t = $derived(text());
</script>

{#if requests?.length}
  <Panel title={t.requests[way]}>
    <List>
      {#each requests as { request_id, name } (request_id)}
        <Row title={name} named>
          {#snippet heading()}<PlayerName {name} />{/snippet}
          {#snippet leading()}<Portrait {name} />{/snippet}
          <span>
            {#if way === 'incoming'}
              <Action
                kind="primary square"
                label="{t.accept}: {name}"
                run={() => acceptRequest(request_id).finally(changed)}
              >
                <Icon name="check" />
              </Action>
            {/if}
            <Action
              kind="quiet square"
              label="{t.dismiss[way]}: {name}"
              run={() => dismissRequest(request_id).catch(unlessGone).finally(changed)}
            >
              <Icon name="close" />
            </Action>
          </span>
        </Row>
      {/each}
    </List>
  </Panel>
{/if}

<style>
  span {
    display: flex;
  }
</style>
