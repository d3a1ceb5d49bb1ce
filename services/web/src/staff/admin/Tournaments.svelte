<script lang="ts">
  import { Feed } from '../../app/remote.svelte';
  import { formatNumber } from '../../i18n/bilingual';
  import { formatMoment } from '../../i18n/formats';
  import { isOver, kindOf, nameOf } from '../../tournaments/describe';
  import Status from '../../tournaments/Status.svelte';
  import Choice from '../../ui/Choice.svelte';
  import Panel from '../../ui/Panel.svelte';
  import { cancelTournament, fetchTournaments, type Shelf } from '../api/tournaments';
  import { inWords } from '../describe';
  import Deed from '../ui/Deed.svelte';
  import FeedTable from '../ui/FeedTable.svelte';
  import Heading from '../ui/Heading.svelte';
  import NewTournament from './NewTournament.svelte';

  let show = $state<Shelf>('open');
  const feed = new Feed((cursor?: string) => fetchTournaments(show, cursor));
</script>

<Heading title="Tournaments" note="Times are in this device’s time zone.">
  <Choice legend="Show" hideLegend options={['open', 'past']} label={inWords} bind:value={show} />
  <NewTournament after={feed.reload} />
</Heading>

<Panel>
  <FeedTable
    {feed}
    caption="Tournaments"
    headings={['Name', 'Kind', 'When', 'Entrants', 'Prizes', 'Status', 'Cancel']}
    empty="No tournament is here."
  >
    {#snippet cells(one)}
      {const { starts_at_ms, ends_at_ms, prizes, max_entrants } = $derived(one.terms)}
      <td class="quoted">{nameOf(one)}</td>
      <td>{kindOf(one)}</td>
      <td>
        {formatMoment(starts_at_ms, 'short')}{ends_at_ms
          ? ` to ${formatMoment(ends_at_ms, 'short')}`
          : ''}
      </td>
      <td>{formatNumber(one.entrants)} of {formatNumber(max_entrants)}</td>
      <td>{prizes.map(formatNumber).join(' · ') || 'None'}</td>
      <td>
        <Status status={one.status} /> <span class="muted">{inWords(one.cancel_reason ?? '')}</span>
      </td>
      <td>
        {#if !isOver(one)}
          <Deed
            opener="Cancel"
            label="Cancel {nameOf(one)}"
            title="Cancel {nameOf(one)}"
            action="Cancel the tournament"
            done="The tournament is cancelled."
            submit={() => cancelTournament(one.tournament_id)}
            after={feed.reload}
          >
            <p>No prize is paid, and running matches play on. It cannot be undone.</p>
          </Deed>
        {/if}
      </td>
    {/snippet}
  </FeedTable>
</Panel>
