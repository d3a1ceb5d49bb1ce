<!-- A round robin's matches: a round at a time, or all of the player's own. -->
<script lang="ts">
  import type { CrossTable, CrossTableRound, Tournament } from '../../api/schema';
  import { announceAbsence } from '../../api/tournaments';
  import { formatMoment } from '../../i18n/formats';
  import Choice from '../../ui/Choice.svelte';
  import Confirm from '../../ui/Confirm.svelte';
  import Icon from '../../ui/Icon.svelte';
  import Panel from '../../ui/Panel.svelte';
  import { isMine, namesOf } from './describe';
  import FixtureCard from './FixtureCard.svelte';
  import { text } from './text';

  interface Props {
    table: CrossTable;
    tournament: Tournament;
    changed: (table: CrossTable) => void;
  }

  const { table, tournament, changed }: Props = $props();
  const t = $derived(text());
  const { sides, rounds } = $derived(table);
  const mySeed = $derived(sides.find(isMine)?.seed);
  const isPlaying = $derived(tournament.entry?.status === 'playing');
  let list = $state<'round' | 'mine'>('round');
  // It follows the play until the reader turns to another round.
  let chosen = $state<number>();
  const number = $derived(chosen ?? table.current_round ?? rounds.length);
  const shown = $derived(rounds[number - 1]!);
  let missing = $state<number>();

  const timeOf = ({ starts_at_ms }: CrossTableRound) =>
    starts_at_ms ? formatMoment(starts_at_ms, 'short') : t.follows;
  const own = ({ fixtures }: CrossTableRound) =>
    fixtures.filter(({ first, second }) => first === mySeed || second === mySeed);

  function turnTo(round: number) {
    if (rounds[round - 1]) chosen = round === table.current_round ? undefined : round;
  }
</script>

{#snippet cards({ round }: CrossTableRound, fixtures: CrossTableRound['fixtures'])}
  {#each fixtures as fixture (fixture.first)}
    <FixtureCard {fixture} {round} {sides} miss={isPlaying ? () => (missing = round) : undefined} />
  {/each}
{/snippet}

<Panel title={t.fixtures}>
  {#if mySeed}
    <Choice
      legend={t.show}
      hideLegend
      options={['round', 'mine'] as const}
      label={(one) => t.lists[one]}
      bind:value={list}
    />
  {/if}
  {#if list === 'round'}
    <div class="pager">
      <button
        class="button square"
        aria-label={t.earlier}
        aria-disabled={number === 1}
        onclick={() => turnTo(number - 1)}
      >
        <Icon name="previous" />
      </button>
      <div role="status">
        <h3>{t.roundOf(number, rounds.length)}</h3>
        <p class="muted">{timeOf(shown)}</p>
      </div>
      <button
        class="button square"
        aria-label={t.later}
        aria-disabled={number === rounds.length}
        onclick={() => turnTo(number + 1)}
      >
        <Icon name="next" />
      </button>
    </div>
    <div class="cards">{@render cards(shown, shown.fixtures)}</div>
    {#if shown.bye}
      <p class="muted">{t.rests(namesOf(sides.find(({ seed }) => seed === shown.bye)))}</p>
    {/if}
  {:else}
    <div class="cards">
      {#each rounds as one (one.round)}
        <div class="round">
          <h3>{t.round(one.round)} <small class="muted">{timeOf(one)}</small></h3>
          {@render cards(one, own(one))}
          {#if one.bye === mySeed}<p class="muted">{t.youRest}</p>{/if}
        </div>
      {/each}
    </div>
  {/if}
</Panel>

{#if missing}
  {const round = $derived(missing)}
  <Confirm
    title={t.absentTitle(round)}
    action={t.absentAction}
    submit={() => announceAbsence(tournament.tournament_id, round).then(changed)}
    onclose={() => (missing = undefined)}
  >
    <p>{t.absentCosts[tournament.terms.players]}</p>
  </Confirm>
{/if}

<style>
  .pager {
    display: flex;
    align-items: center;
    gap: 0.4rem;
    text-align: center;
  }
  .pager div {
    flex: 1;
  }
  [aria-disabled='true'] {
    cursor: default;
    opacity: 0.4;
  }
  h3 {
    font-size: 1.05rem;
  }
  small {
    font:
      400 0.8rem system-ui,
      sans-serif;
  }
  p {
    overflow-wrap: anywhere;
  }
  .cards {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 15rem), 1fr));
    align-items: start;
    gap: 0.6rem;
  }
  .round {
    display: grid;
    gap: 0.25rem;
  }
</style>
