<script lang="ts">
  import { isRefusal } from '../api/http';
  import { formatNumber } from '../i18n/bilingual';
  import { formatMoment, formatPlace } from '../i18n/formats';
  import { words } from '../i18n/words';
  import { Live } from '../line/live.svelte';
  import Answer from '../nights/Answer.svelte';
  import { countingOf, isAhead } from '../nights/describe';
  import Door from '../nights/Door.svelte';
  import Hosting from '../nights/Hosting.svelte';
  import Figures from '../ui/Figures.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Panel from '../ui/Panel.svelte';
  import Screen from '../ui/Screen.svelte';
  import Bracket from './Bracket.svelte';
  import { kindOf, nameOf } from './describe';
  import Entry from './Entry.svelte';
  import MatchCall from './MatchCall.svelte';
  import Places from './Places.svelte';
  import RoundRobin from './round-robin/RoundRobin.svelte';
  import { planOf } from './round-robin/describe';
  import Status from './Status.svelte';
  import { text } from './text';

  const { id, pairCode }: { id: string; pairCode?: string } = $props();
  const PRIZES_SHOWN = 3;
  const t = $derived(text());
  const w = $derived(words());
  const tournament = new Live('tournament', () => id);
  const back = $derived({ href: '/tournaments', label: w.screens.tournaments });
  // The player's invitation may have been taken back.
  const isGone = $derived(isRefusal(tournament.problem, 'tournament_not_found'));
  const shown = $derived(isGone ? undefined : tournament.value);
</script>

{#if shown}
  {const { terms, status } = $derived(shown)}
  <Screen title={nameOf(shown)} {back}>
    {#snippet aside()}
      {#if shown.entry?.call}
        {const call = $derived(shown.entry.call)}
        <MatchCall tournament={shown} {call} />
      {/if}
      <Panel felt>
        <div class="facts">
          <p><Status {status} /></p>
          <p>
            <strong>{kindOf(shown)}</strong>{terms.rules ? ` · ${w.ruleSets[terms.rules]}` : ''}
          </p>
          <p>{t.starts(formatMoment(terms.starts_at_ms, 'short'))}</p>
          {#if terms.ends_at_ms}<p>{t.until(formatMoment(terms.ends_at_ms, 'short'))}</p>{/if}
          {#if terms.format === 'round_robin'}<p>{planOf(terms)}</p>{/if}
          <p class="muted">{t.entrants(shown.entrants)} · {t.needs(terms.min_entrants)}</p>
          <Door tournament={shown} />
        </div>
        {#if terms.prizes.length}
          <Figures
            figures={terms.prizes
              .slice(0, PRIZES_SHOWN)
              .map((prize, index) => [t.prizeFor(formatPlace(index + 1)), formatNumber(prize)])}
          />
          {#if terms.prizes.length > PRIZES_SHOWN}
            <p class="muted">
              {t.morePrizes(terms.prizes.slice(PRIZES_SHOWN).map(formatNumber).join(' / '))}
            </p>
          {/if}
        {/if}
        <Loaded from={tournament}>
          {#snippet children(latest)}
            <Entry tournament={latest} {pairCode} changed={tournament.set} />
            <Answer tournament={latest} changed={tournament.set} />
          {/snippet}
        </Loaded>
      </Panel>
    {/snippet}
    {#if shown.host?.me && isAhead(shown)}<Hosting
        tournament={shown}
        changed={tournament.set}
      />{/if}
    {#if terms.format === 'knockout' && (status === 'running' || status === 'finished')}
      <Bracket {id} />
    {/if}
    {#if terms.format === 'round_robin' && status !== 'upcoming' && status !== 'check_in'}
      <RoundRobin tournament={shown} />
    {:else if terms.format === 'points' || status !== 'running'}
      <Places tournament={shown} />
    {/if}
    {#if shown.host?.me && status === 'running'}
      <Hosting tournament={shown} changed={tournament.set} />
    {/if}
    <Panel title={t.howItWorks}><p>{countingOf(shown) ?? t.rules[terms.format]}</p></Panel>
  </Screen>
{:else}
  <Screen title={w.modes.tournament} {back}>
    <Loaded from={{ value: undefined, problem: tournament.problem, reload: tournament.reload }} />
  </Screen>
{/if}

<style>
  .facts {
    display: grid;
    gap: 0.15rem;
  }
</style>
