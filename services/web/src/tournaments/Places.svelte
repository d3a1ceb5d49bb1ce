<script lang="ts">
  import type { Tournament, TournamentPlace } from '../api/schema';
  import { fetchPlaces } from '../api/tournaments';
  import { formatNumber } from '../i18n/bilingual';
  import { words } from '../i18n/words';
  import RankedRow from '../league/RankedRow.svelte';
  import Ranking from '../league/Ranking.svelte';
  import { Live } from '../line/live.svelte';
  import Empty from '../ui/Empty.svelte';
  import Panel from '../ui/Panel.svelte';
  import { text } from './text';

  const { tournament }: { tournament: Tournament } = $props();
  const t = $derived(text());
  const id = $derived(tournament.tournament_id);
  const aroundMe = new Live('places', () => id);
  const isFinished = $derived(tournament.status === 'finished');
  const hasPoints = $derived(
    tournament.terms.format === 'points' && tournament.status !== 'upcoming',
  );
  const unranked = $derived(!hasPoints && !isFinished);
  const title = $derived(unranked ? t.entrantsTitle : t.standings);
  const figure = $derived(hasPoints ? 'points' : isFinished ? 'prize' : undefined);

  const noteOn = ({ played, prize }: TournamentPlace) =>
    t.played(played) + (prize ? ` · ${words().chips(prize)}` : '');
</script>

<Panel {title}>
  <Ranking
    caption={title}
    headings={figure ? [t[figure]] : []}
    fetch={(page) => fetchPlaces(id, page)}
    {aroundMe}
    first={{ around: 'me' }}
    edition={tournament.status}
    {unranked}
    listed={!!tournament.entry}
  >
    {#snippet row(one: TournamentPlace)}
      <RankedRow
        place={unranked ? undefined : one.place}
        {...one.player}
        note={hasPoints ? noteOn(one) : undefined}
      >
        {#if figure}<td class="figure">{formatNumber(one[figure])}</td>{/if}
      </RankedRow>
    {/snippet}
    {#snippet empty()}<Empty icon="people" text={t.nobody} />{/snippet}
  </Ranking>
</Panel>
