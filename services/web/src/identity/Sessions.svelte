<!-- Where the player is signed in. -->
<script lang="ts">
  import { isRefusal } from '../api/http';
  import { endOtherSessions, endSession, fetchSessions } from '../api/identity';
  import type { OpenSession } from '../api/schema';
  import { notices } from '../app/notices.svelte';
  import { Feed } from '../app/remote.svelte';
  import { formatMoment } from '../i18n/formats';
  import Action from '../ui/Action.svelte';
  import Badge from '../ui/Badge.svelte';
  import Confirm from '../ui/Confirm.svelte';
  import List from '../ui/List.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Panel from '../ui/Panel.svelte';
  import Row from '../ui/Row.svelte';
  import { text } from './text';

  const t = $derived(text());
  const sessions = new Feed(fetchSessions);
  let ending = $state.raw<OpenSession | 'others'>();
  const deviceOf = ({ device }: OpenSession) => device ?? t.unknownDevice;

  async function end(which: OpenSession | 'others') {
    try {
      await (which === 'others' ? endOtherSessions() : endSession(which.session_id));
    } catch (error) {
      // It has ended already, perhaps by a try whose answer was lost.
      if (!isRefusal(error, 'session_not_found')) throw error;
    }
    notices.say(which === 'others' ? t.othersEnded : t.ended);
    await sessions.reload();
  }
</script>

<Panel title={t.sessions} note={t.sessionsNote}>
  <Loaded from={sessions}>
    {#snippet children({ items, next })}
      <List>
        {#each items as one (one.session_id)}
          <Row
            title={deviceOf(one)}
            notes={[
              t.since(formatMoment(one.created_at_ms)),
              !one.current && t.lastUsed(formatMoment(one.last_used_at_ms)),
            ]}
          >
            {#if one.current}
              <Badge tone="good">{t.thisDevice}</Badge>
            {:else}
              <button
                class="button"
                aria-label="{t.end}: {deviceOf(one)}"
                onclick={() => (ending = one)}
              >
                {t.endInShort}
              </button>
            {/if}
          </Row>
        {/each}
      </List>
      {#if next}<Action kind="quiet" run={sessions.more}>{t.more}</Action>{/if}
      {#if items.length > 1}
        <button class="button" onclick={() => (ending = 'others')}>{t.endOthers}</button>
      {/if}
    {/snippet}
  </Loaded>
</Panel>

{#if ending}
  {const which = $derived(ending)}
  <Confirm
    title={which === 'others' ? t.endOthers : deviceOf(which)}
    action={t.end}
    submit={() => end(which)}
    onclose={() => (ending = undefined)}
  >
    <p>{t.whatEnds}</p>
  </Confirm>
{/if}
