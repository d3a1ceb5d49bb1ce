<!-- Those whom the player has met lately, and who are not their friends. -->
<script lang="ts">
  import { fetchMatch, fetchMatches } from '../api/league';
  import { Remote } from '../app/remote.svelte';
  import { resultOf } from '../history/describe';
  import { formatMoment } from '../i18n/formats';
  import { whenChanged } from '../league/changes.svelte';
  import { line } from '../line/line';
  import { Live } from '../line/live.svelte';
  import PlayerName from '../players/PlayerName.svelte';
  import List from '../ui/List.svelte';
  import Panel from '../ui/Panel.svelte';
  import Row from '../ui/Row.svelte';
  import ChallengeButton from './ChallengeButton.svelte';
  import { isRecent, opponentsIn } from './recent';
  import { text } from './text';

  const MATCHES = 4;
  const SHOWN = 6;
  const t = $derived(text());
  const circle = new Live('friends');
  const challenges = new Live('challenges');
  const standing = new Live('standing');
  // Only a match's own page names the players of a public table.
  const history = new Remote(async () => {
    const latest = (await fetchMatches()).matches.filter(({ mode }) => mode !== 'practice');
    return Promise.all(latest.slice(0, MATCHES).map((one) => fetchMatch(one.table_id)));
  });
  whenChanged(() => standing.value?.statistics, history.reload);

  const opponents = $derived.by(() => {
    const [friends, terms] = [circle.value?.friends, challenges.value];
    if (!friends || !terms) return [];
    return opponentsIn(history.value ?? [])
      .filter(({ match }) => isRecent(match.ended_at_ms, terms, line.now()))
      .filter(({ name }) => !friends.some((one) => one.name === name))
      .slice(0, SHOWN);
  });
</script>

{#if opponents.length}
  <Panel title={t.recent} note={t.recentNote}>
    <List>
      {#each opponents as { name, seat, match } (name)}
        {const { table_id, ended_at_ms: at_ms } = $derived(match)}
        <Row title={name} named notes={[`${resultOf(match)} · ${formatMoment(at_ms)}`]}>
          {#snippet heading()}<PlayerName {name} />{/snippet}
          <ChallengeButton {name} met={{ table_id, seat, at_ms }} />
        </Row>
      {/each}
    </List>
  </Panel>
{/if}
