<script lang="ts">
  import { fetchDisputes } from '../api/disputes';
  import { fetchMatches } from '../api/league';
  import { Feed, Remote } from '../app/remote.svelte';
  import { formatMoment } from '../i18n/formats';
  import { words } from '../i18n/words';
  import { whenChanged } from '../league/changes.svelte';
  import { Live } from '../line/live.svelte';
  import { text as sharing } from '../sharing/text';
  import Badge from '../ui/Badge.svelte';
  import Empty from '../ui/Empty.svelte';
  import FeedList from '../ui/FeedList.svelte';
  import List from '../ui/List.svelte';
  import Panel from '../ui/Panel.svelte';
  import Row from '../ui/Row.svelte';
  import Screen from '../ui/Screen.svelte';
  import MatchRow from './MatchRow.svelte';
  import { text } from './text';

  const DISPUTES_SHOWN = 5;
  const t = $derived(text());
  const w = $derived(words());
  const disputes = new Remote(fetchDisputes);
  const matches = new Feed(async (cursor?: string) => {
    const page = await fetchMatches(cursor);
    return { items: page.matches, next: page.next };
  });
  const shared = new Live('shares');
  // A match that a bot was finishing, or a void, may be counted while the list is open.
  const standing = new Live('standing');
  whenChanged(() => standing.value?.statistics, matches.reload);
</script>

<Screen title={w.screens.history} back={{ href: '/account', label: w.screens.profile }}>
  {#if disputes.value?.length}
    <Panel title={t.disputes}>
      <List>
        {#each disputes.value.slice(0, DISPUTES_SHOWN) as { table_id, status, opened_at_ms } (table_id)}
          <Row title={formatMoment(opened_at_ms)} href="/history/{table_id}">
            <Badge tone={status === 'answered' ? 'good' : undefined}>{t.statuses[status]}</Badge>
          </Row>
        {/each}
      </List>
    </Panel>
  {/if}
  {#if shared.value?.shares.length}
    <Panel><List><Row title={sharing().myLinks} icon="share" href="/shared" /></List></Panel>
  {/if}
  <Panel>
    <FeedList feed={matches}>
      {#snippet item(match)}<MatchRow {match} />{/snippet}
      {#snippet empty()}
        <Empty icon="clock" text={t.none}><a class="button" href="/">{w.toLobby}</a></Empty>
      {/snippet}
    </FeedList>
  </Panel>
</Screen>
