<script lang="ts">
  import { fetchGroup } from '../api/league';
  import type { BoardRow } from '../api/schema';
  import { formatNumber } from '../i18n/bilingual';
  import { formatChange, formatDay, formatPlace } from '../i18n/formats';
  import { words } from '../i18n/words';
  import { Live } from '../line/live.svelte';
  import Badge from '../ui/Badge.svelte';
  import Empty from '../ui/Empty.svelte';
  import List from '../ui/List.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Panel from '../ui/Panel.svelte';
  import Row from '../ui/Row.svelte';
  import Screen from '../ui/Screen.svelte';
  import Boards from './Boards.svelte';
  import RankedRow from './RankedRow.svelte';
  import Ranking from './Ranking.svelte';
  import { text } from './text';
  import Week from './Week.svelte';

  const t = $derived(text());
  const w = $derived(words());
  const week = new Live('league');
  const prizes = $derived(week.value?.prizes.map(formatNumber).join(' / '));
</script>

<!-- The line does not tell of what the others' matches do to the player's place. -->
<svelte:document onvisibilitychange={() => document.hidden || week.reload()} />

<Screen title={w.screens.league}>
  {#snippet aside()}
    <Boards current="week" />
    <Panel felt>
      <Loaded from={week}>
        {#snippet children(shown)}<Week week={shown} />{/snippet}
      </Loaded>
    </Panel>
  {/snippet}
  <Panel title={t.group} note="{t.howItWorks} {prizes ? t.prizes(prizes) : ''}">
    <Ranking
      caption={t.group}
      headings={['SP']}
      fetch={fetchGroup}
      first={{ around: 'me' }}
      edition={week.value?.week}
      listed
    >
      {#snippet row({ rank, name, me, move, points }: BoardRow)}
        <RankedRow place={rank} {name} {me} {move}>
          <td class="figure">{formatChange(points)}</td>
        </RankedRow>
      {/snippet}
      {#snippet empty()}
        <Empty icon="podium" text={t.notJoined}>
          <a class="button primary" href="/">{t.play}</a>
        </Empty>
      {/snippet}
    </Ranking>
  </Panel>
  {#if week.value?.past.length}
    <Panel title={t.pastWeeks}>
      <List>
        {#each week.value.past as past (past.week)}
          <Row
            title="{formatPlace(past.rank)} · {w.tiers[past.tier]}"
            notes={[t.weekOf(formatDay(past.week)), past.prize > 0 && w.chips(past.prize)]}
          >
            <Badge tone={past.move === 'up' ? 'good' : undefined}>{t.moved[past.move]}</Badge>
          </Row>
        {/each}
      </List>
    </Panel>
  {/if}
</Screen>
