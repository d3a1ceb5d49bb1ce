<script lang="ts">
  import { Feed } from '../../app/remote.svelte';
  import { formatNumber } from '../../i18n/bilingual';
  import { formatMoment } from '../../i18n/formats';
  import { doorOf, hostOf } from '../../nights/describe';
  import { text as nights } from '../../nights/text';
  import { isOver, kindOf, nameOf } from '../../tournaments/describe';
  import Status from '../../tournaments/Status.svelte';
  import Choice from '../../ui/Choice.svelte';
  import Panel from '../../ui/Panel.svelte';
  import { cancelTournament, fetchTournaments, type Shelf } from '../api/tournaments';
  import { text as shared } from '../text';
  import Deed from '../ui/Deed.svelte';
  import FeedTable from '../ui/FeedTable.svelte';
  import Heading from '../ui/Heading.svelte';
  import NewTournament from './NewTournament.svelte';
  import { text } from './text';
  import TournamentInvitees from './TournamentInvitees.svelte';

  const t = $derived(text());
  let show = $state<Shelf>('open');
  let inviting = $state.raw<{ id: string; name: string }>();
  const feed = new Feed((cursor?: string) => fetchTournaments(show, cursor));
</script>

<Heading title={t.tournaments} note={t.timeZone}>
  <Choice
    legend={shared().show}
    hideLegend
    options={['open', 'past'] as const}
    label={(one) => t.shelves[one]}
    bind:value={show}
  />
  <NewTournament after={feed.reload} />
</Heading>

<Panel>
  <FeedTable {feed} caption={t.tournaments} headings={t.tournamentHeadings} empty={t.noTournament}>
    {#snippet cells(one)}
      {const { starts_at_ms, ends_at_ms, prizes, max_entrants } = $derived(one.terms)}
      <td class="quoted prose">{nameOf(one)}</td>
      <td class="prose">
        {kindOf(one)}
        <div class="muted">{hostOf(one) ?? doorOf(one)}</div>
      </td>
      <td class="prose">
        {ends_at_ms
          ? t.span(formatMoment(starts_at_ms, 'short'), formatMoment(ends_at_ms, 'short'))
          : formatMoment(starts_at_ms, 'short')}
      </td>
      <td>
        {t.outOf(formatNumber(one.entrants), formatNumber(max_entrants))}
        {#if one.terms.invited_only}
          <button
            class="button"
            aria-label="{nights().invitations}: {nameOf(one)}"
            onclick={() => (inviting = { id: one.tournament_id, name: nameOf(one) })}
          >
            {nights().invitations}
          </button>
        {/if}
      </td>
      <td>{prizes.map(formatNumber).join(' · ') || shared().none}</td>
      <td>
        <Status status={one.status} />
        <span class="muted">{one.cancel_reason && t.whyCancelled[one.cancel_reason]}</span>
      </td>
      <td>
        {#if !isOver(one)}
          <Deed
            opener={t.cancel}
            label={t.cancelOf(nameOf(one))}
            title={t.cancelOf(nameOf(one))}
            action={t.doCancel}
            done={t.cancelled}
            submit={() => cancelTournament(one.tournament_id)}
            after={feed.reload}
          >
            <p>{t.cancelMeans} {shared().final}</p>
          </Deed>
        {/if}
      </td>
    {/snippet}
  </FeedTable>
</Panel>

{#if inviting}
  <TournamentInvitees
    {...inviting}
    onclose={() => {
      inviting = undefined;
      void feed.reload();
    }}
  />
{/if}
