<!-- A live table, on whichever link it is given. -->
<script lang="ts">
  import { onMount, type Snippet } from 'svelte';
  import { Later } from '../app/later.svelte';
  import { notices } from '../app/notices.svelte';
  import { settings } from '../app/settings.svelte';
  import SettingsButton from '../app/SettingsButton.svelte';
  import { preloadFaces } from '../cards/faces';
  import { cardName } from '../i18n/cards';
  import { sentenceFor } from '../i18n/refusals';
  import { words } from '../i18n/words';
  import { advise } from '../learn/advice';
  import RankCounter from '../learn/RankCounter.svelte';
  import { text as learning } from '../learn/text';
  import Dialog from '../ui/Dialog.svelte';
  import Icon from '../ui/Icon.svelte';
  import { Announcer } from './announcer.svelte';
  import Board from './Board.svelte';
  import Commentary from './Commentary.svelte';
  import { feedback, prepareSound } from './feedback';
  import Flourish from './Flourish.svelte';
  import type { TableLink } from './link';
  import LostSeat from './LostSeat.svelte';
  import { pace } from './motion';
  import { narrate } from './narration';
  import ScoreBar from './ScoreBar.svelte';
  import ScorePad from './ScorePad.svelte';
  import ScoreSheet from './ScoreSheet.svelte';
  import { hasCompany, nameOf } from './seats';
  import { Stage, type Cue } from './stage.svelte';
  import { viewIn, type SeatState } from './state';
  import TableLayout, { hasSideColumn } from './TableLayout.svelte';
  import type { Conversation } from './talk/conversation.svelte';
  import TalkButton from './talk/TalkButton.svelte';
  import { text as talking, wordsOf } from './talk/text';
  import { text } from './text';
  import Unloadable from './Unloadable.svelte';
  import type { Card } from '../rules/cards';

  interface Props {
    link: TableLink;
    /** Shows advice on every turn, unasked. */
    coached?: boolean;
    /** What the result offers: a rematch, the record and so on. */
    afterwards?: Snippet<[SeatState]>;
    /** Takes the place of the way to the next hand, under the score sheet. */
    afterHand?: Snippet;
    conversation?: Conversation;
    onleaving?: () => void;
  }

  const { link, coached = false, afterwards, afterHand, conversation, onleaving }: Props = $props();

  const t = $derived(text());
  const w = $derived(words());
  // svelte-ignore state_referenced_locally
  const stage = new Stage(link, pace, cued);
  const announcer = new Announcer();
  const { lines, caption, flourish } = $derived(announcer);
  const ending = new Later(() => import('./Result.svelte'));
  const later = new Later(async () => conversation && import('./online-parts'));
  const parts = $derived(later.module);
  const table = $derived(stage.state);
  const betweenHands = $derived(
    table?.status === 'playing' && table.sheets.length === table.hand_number,
  );

  const isOver = $derived(!!table?.result);
  const talk = $derived(table && hasCompany(table) ? conversation : undefined);

  let talkOpen = $state(false);
  let dialog = $state<'scored' | 'sheet' | 'leave' | null>(null);
  let resultPutAway = $state(false);
  let raised = $state<Card>();
  let hintAskedAt = $state<number>();
  let byKeys = $state(false);
  const way = $derived(byKeys ? 'keys' : settings.oneTap ? 'oneTap' : 'twoTaps');

  const advice = $derived.by(() => {
    const view =
      table && stage.myTurn && (coached || hintAskedAt === table.plays.length) && viewIn(table);
    return view ? advise(view) : undefined;
  });

  function cued(cue: Cue, state: SeatState) {
    // The card must move before anything else is done.
    setTimeout(() => feedback(cue, state));
    const line = narrate(cue, state);
    announcer.announce(cue, line);
    if (coached && cue.kind === 'taken' && cue.seat !== state.seat && !cue.pisti && !cue.swept)
      announcer.caption = learning().tookWith(
        nameOf(state, cue.seat),
        cue.cards,
        cardName(state.plays.at(-1)!),
      );
    if (cue.kind === 'left' ? cue.seat !== state.seat : cue.kind === 'laid' && cue.timedOut)
      notices.say(line);
    if (cue.kind === 'refused') notices.refuse(cue.error);
    if (cue.kind === 'scored') hintAskedAt = undefined;
    // The sheet would take the keys from someone who is writing.
    if (cue.kind === 'scored' && !talkOpen && !document.activeElement?.closest('form'))
      dialog = 'scored';
    if (cue.kind === 'hand' && dialog === 'scored') dialog = null;
  }

  function saidBy(seat: number) {
    const message = talk?.fresh.findLast((one) => one.seat === seat);
    return message && wordsOf(message);
  }

  function closeSheet() {
    dialog = null;
    if (betweenHands && !afterHand) link.dealNext?.();
  }

  onMount(() => {
    prepareSound();
    // They come while the table is being reached.
    const images = preloadFaces();
    const stop = stage.start();
    return () => {
      stop();
      images.length = 0;
    };
  });

  $effect(() => {
    if (isOver) dialog = null;
  });
</script>

<svelte:window
  onkeydown={() => (byKeys = true)}
  onpointerdown={() => (byKeys = false)}
  onfocusin={({ target }) => (byKeys ||= (target as Element).matches('main:focus-visible'))}
/>

{#if stage.problem || !table}
  <main class="panel narrow stack" tabindex="-1">
    <h1>{t.table}</h1>
    <p role="status">
      {stage.problem ? sentenceFor(stage.problem) : stage.online ? w.loading : t.reconnecting}
    </p>
    <a class="button" href="/">{w.toLobby}</a>
  </main>
{:else if table.seats[table.seat]?.left && table.status === 'playing'}
  <LostSeat {table} />
{:else}
  <TableLayout title={stage.myTurn ? t.yourTurn : t.table}>
    {#snippet bar()}
      {#if table.result || link.dealNext}
        <a class="button quiet square" href="/" aria-label={w.toLobby}><Icon name="leave" /></a>
      {:else}
        <button class="button quiet square" aria-label={t.leave} onclick={() => (dialog = 'leave')}>
          <Icon name="leave" />
        </button>
      {/if}
      <ScoreBar {table} isOwn onclick={() => (dialog = 'sheet')} />
      {#if talk && !hasSideColumn.current}
        <TalkButton {talk} onclick={() => (talkOpen = true)} />
      {/if}
      <SettingsButton />
    {/snippet}

    {#snippet side()}
      <ScorePad {table} />
      {#if talk}
        <section class="panel stack talk">
          <h2>{talking().chat}</h2>
          {#if parts}<parts.TalkPanel {talk} {table} />{/if}
        </section>
      {:else}
        <Commentary lines={lines.filter((line) => line.cue.kind !== 'turn')} />
      {/if}
    {/snippet}

    <Board
      {table}
      taker={stage.taker}
      tempo={() => stage.tempo}
      clockOffsetMs={stage.clockOffsetMs}
      playable={stage.myTurn}
      hinted={advice?.card}
      isLinked={(seat) => seat !== table.seat}
      {saidBy}
      bind:raised
      onplay={(card) => stage.play(card)}
      onhandle={() => stage.handling()}
    >
      {#snippet overlay()}
        {#key flourish}{#if flourish}<Flourish points={flourish.points} />{/if}{/key}
      {/snippet}

      {#if table.repeat_opponent && !table.result && table.hand_number <= 1 && table.plays.length < table.players}
        <p class="advice" role="status">{t.sameOpponent}</p>
      {/if}
      {#if !stage.online}
        <p class="pill" role="status">{t.reconnecting}</p>
      {:else if table.result}
        <button class="button primary" onclick={() => (resultPutAway = false)}>{t.result}</button>
      {:else if table.status === 'starting'}
        <p class="pill">{t.shuffling}</p>
      {:else if betweenHands && link.dealNext}
        <button class="button primary" onclick={() => (dialog = 'scored')}>{t.sheet}</button>
      {:else}
        <!-- One place for Hint, with or without advice, so that it keeps the focus. -->
        <div class={['status', { advised: advice, coached }]}>
          {#if advice}
            <p class="advice" role="status">
              {#if caption}<b>{caption}</b>{/if}
              {advice.reason}
              {#if coached && table.plays.length < table.players}
                <small>{learning().howToPlay[way]}</small>
              {/if}
            </p>
          {:else}
            <p class="caption">
              {betweenHands ? t.nextHandSoon : raised && stage.myTurn ? t.toPlayIt[way] : caption}
            </p>
            {#if stage.myTurn}<p class="pill turn">{t.yourTurn}</p>
            {:else if table.turn !== null && table.turn !== table.seat}
              <p class="awaited">{t.toPlay(nameOf(table, table.turn))}</p>
            {/if}
          {/if}
          {#if stage.myTurn && table.mode === 'practice' && !coached}
            <button
              class="button quiet square hint"
              aria-label={learning().hint}
              onclick={() => (hintAskedAt = table.plays.length)}
            >
              <Icon name="bulb" />
            </button>
          {/if}
        </div>
      {/if}
    </Board>
    {#if settings.rankCounter && table.mode === 'practice'}<RankCounter {table} />{/if}

    <div class="unseen" role="log">
      {#each lines as line (line.id)}<p>{line.text}</p>{/each}
      {#each talk?.fresh ?? [] as message (message.number)}
        <p>{nameOf(table, message.seat)}: {wordsOf(message)}</p>
      {/each}
    </div>
  </TableLayout>

  {#if !parts && (talkOpen || dialog === 'leave')}
    {#if later.failed}<Unloadable onclose={() => ([talkOpen, dialog] = [false, null])} />{/if}
  {:else if parts && talk && talkOpen}
    <Dialog title={talking().chat} onclose={() => (talkOpen = false)}>
      <parts.TalkPanel {talk} {table} />
      <div class="recall" role="status">
        {#if stage.myTurn || table.result}
          <button class="button primary" onclick={() => (talkOpen = false)}>
            {table.result ? t.result : t.yourTurn}
          </button>
        {/if}
      </div>
    </Dialog>
  {:else if parts && dialog === 'leave'}
    <parts.LeaveDialog {table} {link} {onleaving} onclose={() => (dialog = null)} />
  {:else if dialog}
    <Dialog title={t.sheet} onclose={closeSheet}>
      <ScoreSheet {table} />
      {#if betweenHands && afterHand}
        {@render afterHand()}
      {:else if betweenHands && link.dealNext}
        <button class="button primary" onclick={closeSheet}>{t.nextHand}</button>
      {:else if stage.myTurn}
        <button class="button primary" onclick={closeSheet}>{t.yourTurn}</button>
      {/if}
      {#if parts && dialog === 'sheet' && table.watchable && !isOver}
        <parts.BeingWatched tableId={table.table_id} />
      {/if}
    </Dialog>
  {:else if table.result && !resultPutAway}
    {#if ending.module}
      <ending.module.default {table} result={table.result} onclose={() => (resultPutAway = true)}>
        {@render afterwards?.(table)}
      </ending.module.default>
    {:else if ending.failed}
      <Unloadable onclose={() => (resultPutAway = true)} />
    {/if}
  {/if}
{/if}

<style>
  .talk {
    flex: 1 0 auto;
    gap: 0.6rem;
    --messages-height: 6rem;
    --messages-most: none;
  }
  /* Its room is kept, so that nothing moves under a finger when the turn comes. */
  .recall {
    display: grid;
    min-height: 2.75rem;
  }
  .status {
    position: relative;
    display: grid;
    grid-template-rows: 1.5rem 1.9rem;
    justify-items: center;
    width: min(100%, 26rem);
  }
  .advised {
    grid-template-rows: auto;
  }
  .advised:not(.coached) {
    padding-right: 2.75rem;
  }
  /* With a long name these grow over the cloth, so that the cards stay where they are. */
  .caption,
  .awaited {
    line-height: 1.15;
    overflow-wrap: anywhere;
  }
  .caption {
    align-self: end;
    padding-bottom: 0.3rem;
    color: var(--muted);
    font-size: 0.85rem;
  }
  /* A quick opponent would make it flicker, so it shows only once there is a wait. */
  .awaited {
    align-self: center;
    color: var(--muted);
    font-size: 0.9rem;
    animation: appear 1.5s step-end;
  }
  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
  .pill {
    padding: 0.2rem 1rem;
    border-radius: 1rem;
    background: var(--sunken);
    font-weight: 600;
  }
  .turn {
    background: var(--brass);
    color: #2b1b12;
  }
  .hint {
    position: absolute;
    right: 0;
    bottom: -0.4rem;
    color: var(--brass);
  }
  .advice {
    max-width: 26rem;
    padding: 0.5rem 0.8rem;
    border-radius: 0.8rem;
    background: var(--cream);
    box-shadow: 0 4px 16px #0006;
    color: #2b1b12;
    font-size: 0.92rem;
    line-height: 1.3;
  }
  .advice b {
    display: block;
  }
  .advice small {
    display: block;
    margin-top: 0.2rem;
    color: #68523f;
  }
</style>
