<!-- A live table as an onlooker sees it. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import SettingsButton from '../app/SettingsButton.svelte';
  import { preloadFaces } from '../cards/faces';
  import { Live } from '../line/live.svelte';
  import { Announcer } from '../table/announcer.svelte';
  import Board from '../table/Board.svelte';
  import Commentary from '../table/Commentary.svelte';
  import { feedback, prepareSound } from '../table/feedback';
  import Flourish from '../table/Flourish.svelte';
  import { pace } from '../table/motion';
  import ScoreBar from '../table/ScoreBar.svelte';
  import ScorePad from '../table/ScorePad.svelte';
  import ScoreSheet from '../table/ScoreSheet.svelte';
  import { nameOf, sideName } from '../table/seats';
  import { Stage, type Cue } from '../table/stage.svelte';
  import type { SeatState } from '../table/state';
  import TableLayout from '../table/TableLayout.svelte';
  import { text as tableText } from '../table/text';
  import Dialog from '../ui/Dialog.svelte';
  import Icon from '../ui/Icon.svelte';
  import Ending from './Ending.svelte';
  import { narrateToOnlooker } from './narration';
  import NoView from './NoView.svelte';
  import { OnlookerFeed } from './onlooker-feed';
  import OnlookersLink from './OnlookersLink.svelte';
  import { text } from './text';

  const { id }: { id: string } = $props();
  const t = $derived(text());
  const said = $derived(tableText());
  // svelte-ignore state_referenced_locally
  const stage = new Stage(new OnlookerFeed(id), pace, cued);
  const announcer = new Announcer();
  const circle = new Live('friends');
  const tournamentId = $derived(stage.state?.tournament_id);
  // A friend can watch a league night's table, but its page opens only for the invited.
  const tournament = new Live('tournament', () => tournamentId);
  const tournamentPath = $derived(tournament.value && `/tournaments/${tournamentId}`);

  let chosenSeat = $state<number>();
  let sheet = $state<'scored' | 'asked' | null>(null);
  let resultPutAway = $state(false);

  const friendsSeat = $derived(
    stage.state?.seats.findIndex(({ name }) =>
      circle.value?.friends.some((one) => one.name === name),
    ),
  );
  const table = $derived(
    stage.state && { ...stage.state, seat: chosenSeat ?? Math.max(0, friendsSeat ?? 0) },
  );
  const betweenHands = $derived(table?.sheets.length === table?.hand_number);

  function cued(cue: Cue, state: SeatState) {
    // The card must move before anything else is done.
    setTimeout(() => feedback(cue, state));
    announcer.announce(cue, narrateToOnlooker(cue, state));
    // It would cover a profile or the settings, and take the keys from them.
    if (cue.kind === 'scored' && !document.querySelector('dialog[open]')) sheet = 'scored';
  }

  // Also when the next hand comes as a whole state, after a dropped connection.
  $effect(() => {
    if (table?.result || (sheet === 'scored' && !betweenHands)) sheet = null;
  });

  onMount(() => {
    prepareSound();
    const images = preloadFaces();
    const stop = stage.start();
    return () => {
      stop();
      images.length = 0;
    };
  });
</script>

{#if stage.problem || !table}
  <NoView problem={stage.problem} wasWatching={!!table} online={stage.online} />
{:else}
  {const next = $derived((table.seat + 1) % table.players)}
  <TableLayout title="{t.watching}: {t.versus(sideName(table, 0), sideName(table, 1))}">
    {#snippet bar()}
      <a class="button quiet square" href={tournamentPath ?? '/watch'} aria-label={t.stop}>
        <Icon name="leave" />
      </a>
      <ScoreBar
        {table}
        onclick={() => (table.result ? (resultPutAway = false) : (sheet = 'asked'))}
      />
      <button
        class="button quiet square"
        aria-label={t.sitBehind(nameOf(table, next))}
        title={t.sitBehind(nameOf(table, next))}
        onclick={() => (chosenSeat = next)}
      >
        <Icon name="swap" />
      </button>
      <SettingsButton />
    {/snippet}

    {#snippet side()}
      <ScorePad {table} />
      <section class="panel stack">
        <OnlookersLink path="/watch/{id}" note={t.onlookersSee} />
      </section>
      <Commentary lines={announcer.lines} />
    {/snippet}

    <Board
      {table}
      taker={stage.taker}
      tempo={() => stage.tempo}
      clockOffsetMs={stage.clockOffsetMs}
      isLinked={() => true}
    >
      {#snippet overlay()}
        {#key announcer.flourish}
          {#if announcer.flourish}<Flourish points={announcer.flourish.points} />{/if}
        {/key}
      {/snippet}

      {#if table.result}
        <button class="button primary" onclick={() => (resultPutAway = false)}>
          {said.result}
        </button>
      {:else}
        <div class="status">
          <p class="caption">
            {#if table.status === 'starting'}{said.shuffling}
            {:else}{betweenHands ? said.nextHandSoon : announcer.caption}{/if}
          </p>
          <p class="pill" role="status">
            <Icon name={stage.online ? 'eye' : 'offline'} />
            {stage.online ? t.watching : said.reconnecting}
          </p>
        </div>
      {/if}
    </Board>

    <div class="unseen" role="log">
      {#each announcer.lines as line (line.id)}<p>{line.text}</p>{/each}
    </div>
  </TableLayout>

  {#if table.result && !resultPutAway}
    <Ending {table} result={table.result} {tournamentPath} onclose={() => (resultPutAway = true)} />
  {:else if sheet}
    <Dialog title={said.sheet} onclose={() => (sheet = null)}>
      <ScoreSheet {table} />
      {#if sheet === 'asked'}<OnlookersLink path="/watch/{id}" note={t.onlookersSee} />{/if}
    </Dialog>
  {/if}
{/if}

<style>
  .status {
    display: grid;
    grid-template-rows: 1.5rem 1.9rem;
    place-items: end center;
  }
  .caption {
    padding-bottom: 0.3rem;
    color: var(--muted);
    font-size: 0.85rem;
    line-height: 1.15;
    overflow-wrap: anywhere;
  }
  .pill {
    display: flex;
    align-items: center;
    gap: 0.4rem;
    padding: 0.2rem 0.8rem;
    border-radius: 1rem;
    background: var(--sunken);
    color: var(--brass);
    font-size: 0.85rem;
    font-weight: 600;
  }
</style>
