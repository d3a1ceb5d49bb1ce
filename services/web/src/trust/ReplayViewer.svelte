<!-- Steps through a record. It fetches nothing, so any screen can show a match with it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Occupant } from '../api/schema';
  import SettingsButton from '../app/SettingsButton.svelte';
  import { words } from '../i18n/words';
  import { seatState } from '../offline/seat-state';
  import type { Card } from '../rules/cards';
  import { positionsOf } from '../rules/record';
  import Board from '../table/Board.svelte';
  import Flourish from '../table/Flourish.svelte';
  import { pace } from '../table/motion';
  import { narrate } from '../table/narration';
  import ScoreBar from '../table/ScoreBar.svelte';
  import ScorePad from '../table/ScorePad.svelte';
  import ScoreSheet from '../table/ScoreSheet.svelte';
  import { withCardLaid } from '../table/state';
  import TableLayout from '../table/TableLayout.svelte';
  import { text as tableText } from '../table/text';
  import Dialog from '../ui/Dialog.svelte';
  import Icon from '../ui/Icon.svelte';
  import Toggle from '../ui/Toggle.svelte';
  import { indexAt, momentOf, OPENING, stepsOf, type Moment, type Replayed } from './replay-steps';
  import { text } from './text';

  interface Props extends Replayed {
    moment?: Moment;
    backLabel?: string;
    /** The reader did not play, so no seat is theirs. */
    isVisitor?: boolean;
    /** A card to mark, in the hand of the seat that it is seen from. */
    hinted?: Card;
    /** On the cloth, in the bar, and in place of the running score on wide screens. */
    note?: Snippet;
    tools?: Snippet;
    side?: Snippet;
    /** Beside the slider: what can be done with the play that is shown. */
    actions?: Snippet;
  }

  let {
    record,
    seats,
    seat,
    back,
    linksNames = false,
    backLabel,
    isVisitor = false,
    moment = $bindable(OPENING),
    hinted,
    note,
    tools,
    side: ownSide,
    actions,
  }: Props = $props();
  const STEP_MS = 900;

  const t = $derived(text());
  const steps = $derived(stepsOf(positionsOf(record)));
  function unnamed({ bot, deleted }: Occupant, at: number) {
    if (bot) return t.player(at);
    if (deleted) return words().formerPlayer;
    return at === seat ? words().you : tableText().unnamed(at);
  }
  const named = $derived(
    seats.map((one, at) => ({
      ...one,
      left: false,
      away: false,
      name: one.name ?? unnamed(one, at),
    })),
  );
  let viewpoint = $derived(seat);
  const at = $derived(indexAt(steps, moment));
  let allOpen = $state(true);
  let running = $state(false);
  let sheetOpen = $state(false);
  // Only a single step forward is animated.
  let steppedTo: number | undefined;

  const step = $derived(steps[at]!);
  const table = $derived.by(() => {
    const state = seatState(step.match, viewpoint, named);
    return step.laid ? withCardLaid(state, step.laid.seat, step.laid.card) : state;
  });
  // To a visitor, neither side is "us".
  const told = $derived({ ...table, onlooking: isVisitor });
  const openHands = $derived(
    step.match.hand.held.map((cards) => cards.filter((card) => card !== step.laid?.card)),
  );
  const caption = $derived(
    step.taken
      ? narrate(step.taken, told)
      : step.laid
        ? narrate({ kind: 'laid', ...step.laid }, told)
        : '',
  );

  function go(to: number) {
    steppedTo = to === at + 1 ? to : undefined;
    if (steps[to]) moment = momentOf(steps[to]);
  }

  function key(event: KeyboardEvent) {
    if ((event.target as Element).closest('input, select, dialog') || event.altKey) return;
    if (event.key === 'ArrowLeft') go(at - 1);
    if (event.key === 'ArrowRight') go(at + 1);
  }

  $effect(() => {
    if (!running) return;
    const timer = setInterval(
      () => (at < steps.length - 1 ? go(at + 1) : (running = false)),
      STEP_MS,
    );
    return () => clearInterval(timer);
  });
</script>

<svelte:window onkeydown={key} />

<TableLayout title={t.replay}>
  {#snippet bar()}
    <a class="button quiet square" href={back} aria-label={backLabel ?? t.back}>
      <Icon name="leave" />
    </a>
    <ScoreBar table={told} isOwn={viewpoint === seat} onclick={() => (sheetOpen = true)} />
    {@render tools?.()}
    <SettingsButton />
  {/snippet}
  {#snippet side()}{#if ownSide}{@render ownSide()}{:else}<ScorePad table={told} />{/if}{/snippet}

  <Board
    {table}
    taker={step.taken?.seat ?? null}
    tempo={() => (steppedTo === at ? pace() : 0)}
    {hinted}
    isLinked={(one) => linksNames && !!seats[one]!.name}
    openHands={allOpen ? openHands : undefined}
  >
    {#snippet overlay()}{#if step.laid?.pisti}<Flourish points={step.laid.pisti} />{/if}{/snippet}
    <div class={['caption', { noted: note }]} role="status">
      {@render note?.()}
      <p class="muted">
        {[t.progress(table.hand_number, table.plays.length), caption].filter(Boolean).join(' · ')}
      </p>
    </div>
  </Board>

  <div class="controls">
    <div>
      <button class="button quiet square" aria-label={t.previous} onclick={() => go(at - 1)}>
        <Icon name="previous" />
      </button>
      <button
        class="button primary square"
        aria-label={running ? t.pause : t.run}
        onclick={() => (running = !running)}
      >
        <Icon name={running ? 'pause' : 'play'} />
      </button>
      <button class="button quiet square" aria-label={t.next} onclick={() => go(at + 1)}>
        <Icon name="next" />
      </button>
      <input
        type="range"
        min="0"
        max={steps.length - 1}
        aria-label={t.position}
        aria-valuetext={t.progress(table.hand_number, table.plays.length)}
        bind:value={() => at, go}
      />
      {@render actions?.()}
    </div>
    <div>
      <select class="input" aria-label={t.viewpoint} bind:value={viewpoint}>
        {#each named as one, value (value)}<option {value}>{one.name}</option>{/each}
      </select>
      <Toggle bind:checked={allOpen}>{t.allOpen}</Toggle>
    </div>
  </div>
</TableLayout>

{#if sheetOpen}
  <Dialog title={tableText().sheet} onclose={() => (sheetOpen = false)}>
    <ScoreSheet table={told} />
  </Dialog>
{/if}

<style>
  .caption {
    display: grid;
    place-content: end center;
    justify-items: center;
    gap: 0.2rem;
  }
  /* A note grows upward over the cloth, so that the cards stay where they are. */
  .noted {
    height: 4.6rem;
  }
  .caption .muted {
    font-size: 0.8rem;
    overflow-wrap: anywhere;
  }
  .controls {
    display: flex;
    flex-wrap: wrap;
    gap: 0.25rem 1.5rem;
    padding: 0.4rem 0.5rem 0.1rem;
  }
  .controls div {
    display: flex;
    flex: 1 1 18rem;
    align-items: center;
    gap: 0.4rem;
    white-space: nowrap;
  }
  input {
    flex: 1;
    min-width: 0;
    height: 2.75rem;
    accent-color: var(--accent);
  }
  select {
    flex: 1;
    min-width: 0;
    text-overflow: ellipsis;
  }
</style>
