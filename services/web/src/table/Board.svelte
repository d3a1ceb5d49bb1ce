<!-- The cloth and all that lies on it. The live table and the replay both draw with it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import CardFace from '../cards/CardFace.svelte';
  import { preloadFaces } from '../cards/faces';
  import type { Card } from '../rules/cards';
  import { PLAYS_PER_HAND } from '../rules/hand';
  import HeldCards from './HeldCards.svelte';
  import Pile from './Pile.svelte';
  import Seat from './Seat.svelte';
  import Shown from './Shown.svelte';
  import { describeStakes } from './stakes';
  import type { SeatState } from './state';
  import TeaGlass from './TeaGlass.svelte';
  import { text } from './text';

  interface Props {
    table: SeatState;
    taker: number | null;
    tempo: () => number;
    clockOffsetMs?: number;
    playable?: boolean;
    hinted?: Card;
    raised?: Card;
    openHands?: Card[][];
    /** Whether the seat's name opens a profile. */
    isLinked?: (seat: number) => boolean;
    /** What a seat has just said. */
    saidBy?: (seat: number) => string | undefined;
    onplay?: (card: Card) => void;
    onhandle?: () => void;
    /** Over the middle of the cloth. */
    overlay?: Snippet;
    /** Between the pile and the player's cards. */
    children: Snippet;
  }

  let {
    table,
    taker,
    tempo,
    clockOffsetMs = 0,
    playable = false,
    hinted,
    raised = $bindable(),
    openHands,
    isLinked,
    saidBy,
    onplay,
    onhandle,
    overlay,
    children,
  }: Props = $props();
  const stakes = $derived(describeStakes(table));
  let launch: { card: Card; from: DOMRect } | undefined;

  function play(card: Card, from: DOMRect) {
    launch = { card, from };
    onplay?.(card);
  }

  $effect(() => {
    const images = preloadFaces();
    return () => (images.length = 0);
  });
</script>

<div class="rim">
  <div class="weave felt"></div>
  {#if stakes}<p class="plaque">{stakes}</p>{/if}
  <div class={['cloth felt', { four: table.players === 4, stakes }]}>
    {#each table.seats as occupant, seat (seat + (occupant.name ?? ''))}
      <Seat
        {table}
        {seat}
        {clockOffsetMs}
        {tempo}
        open={openHands?.[seat]}
        said={saidBy?.(seat)}
        linked={isLinked?.(seat)}
      />
    {/each}
    <div class={['stock', { spent: !table.stock }]} data-anchor="stock">
      <CardFace /><span>{table.stock}<span class="unseen">{text().stock}</span></span>
    </div>
    <div class="tea"><TeaGlass left={1 - table.plays.length / PLAYS_PER_HAND} /></div>
    <div class="shown"><Shown {table} /></div>
    <div class="middle">
      <Pile
        {table}
        {taker}
        {tempo}
        launchedFrom={(card) => (launch?.card === card ? launch.from : undefined)}
      />
      {@render overlay?.()}
    </div>
    <div class="line">{@render children()}</div>
    {#if !table.onlooking}
      <div class="hand">
        <HeldCards
          cards={table.hand}
          {playable}
          {hinted}
          {tempo}
          {onhandle}
          onplay={onplay && play}
          bind:raised
        />
      </div>
    {/if}
  </div>
</div>

<style>
  .rim {
    position: relative;
    container-type: size;
    --rim: 5px;
    --corner: 1.1rem;
    min-height: 0;
    padding: var(--rim);
    border-radius: calc(var(--corner) + var(--rim));
    background: linear-gradient(160deg, #7a4a2a, #4c2c18 55%, #633a20);
    box-shadow: 0 4px 18px #0005;
  }
  .cloth {
    --card: min(24.5cqw, 17cqh, 9rem);
    --small-card: min(12cqw, 7.2cqh, 3.8rem);
    display: grid;
    grid-template:
      'top top top' auto 'left middle right' minmax(0, 1fr)
      'line line line' auto 'hand hand hand' auto 'bottom bottom bottom' auto / minmax(4rem, 1fr)
      minmax(0, 2.4fr) minmax(4rem, 1fr);
    height: 100%;
    padding: 0.6rem 0.7rem 0.5rem;
    overflow: hidden;
    background: none;
    user-select: none;
    will-change: transform;
  }
  /* The pattern is costly to draw, so it lies under the cards in a layer that never changes. */
  .weave {
    position: absolute;
    inset: var(--rim);
    border-radius: var(--corner);
    box-shadow:
      inset 0 0 0 1px #eec06a55,
      inset 0 0 50px #0006;
  }
  .plaque {
    position: absolute;
    top: 0;
    left: 50%;
    z-index: 1;
    padding: 0.05rem 0.9rem 0.1rem;
    border-radius: 0 0 0.6rem 0.6rem;
    background: linear-gradient(#f6d78f, #dba94f);
    box-shadow: 0 1px 4px #0007;
    color: #2b1b12;
    font: 700 0.8rem/1.35 var(--display);
    white-space: nowrap;
    translate: -50%;
  }
  .cloth.stakes {
    padding-top: 1.2rem;
  }
  .tea {
    grid-area: right;
    place-self: center;
  }
  .four .tea {
    grid-area: top;
    place-self: end;
    margin-right: 0.2rem;
  }
  .middle {
    position: relative;
    display: grid;
    padding-bottom: 1.5rem;
    grid-area: middle;
    place-items: center;
    place-content: center;
  }
  .four .middle {
    --card: min(24cqw, 17cqh, 9rem);
  }
  .line {
    z-index: 4;
    display: grid;
    grid-area: line;
    place-items: center;
    min-height: 3.6rem;
    padding-bottom: calc(var(--card) * 0.14);
    text-align: center;
  }
  .hand {
    display: grid;
    grid-area: hand;
    padding-bottom: 0.9rem;
  }
  .stock {
    --card: var(--small-card);
    position: relative;
    grid-area: left;
    place-self: center;
  }
  .four .stock {
    grid-area: top;
    place-self: end start;
    margin-left: 0.5rem;
  }
  .stock :global(img) {
    box-shadow:
      1px 2px #cfc5b0,
      2px 4px #a59a85,
      2px 5px 8px #0006;
  }
  .spent {
    visibility: hidden;
  }
  .stock > span {
    position: absolute;
    inset: auto -0.6rem -0.6rem auto;
    min-width: 1.6rem;
    border-radius: 1rem;
    background: var(--sunken);
    font-size: 0.8rem;
    font-weight: 700;
    text-align: center;
  }
  .shown {
    z-index: 3;
    grid-area: 2 / 1 / 3 / 4;
    place-self: end center;
  }

  @media (min-width: 48rem) {
    .rim {
      --rim: 10px;
      --corner: 2.4rem;
    }
    .cloth {
      padding: 1rem 2rem;
    }
    .four .stock {
      margin-left: 12%;
    }
    .four .tea {
      margin-right: 12%;
    }
  }

  @container (max-height: 37rem) {
    .cloth {
      --card: min(24.5cqw, 15cqh);
      --small-card: 5.6cqh;
    }
    .four .middle,
    .middle {
      --card: 13.5cqh;
    }
    /* The seats at the sides reach up this far. */
    .four .stock {
      margin-left: 17%;
    }
    .four .tea {
      margin-right: 15%;
    }
  }

  /* A phone on its side has no height for rows: the seats move to the corners. */
  @container (max-height: 25rem) and (min-width: 30rem) {
    .cloth,
    .middle,
    .four .middle {
      --card: 25cqh;
      --small-card: 10cqh;
    }
    .cloth {
      grid-template:
        'left middle right top' minmax(0, 1fr)
        'left middle right line' auto 'bottom hand hand line' auto / 1.3fr 1.2fr 1fr 1.5fr;
      padding: 0.5rem 1rem;
    }
    .cloth :global(.top) {
      align-self: start;
    }
    .hand {
      padding-bottom: 0.2rem;
    }
    .tea {
      display: none;
    }
    .shown {
      grid-area: top;
      align-self: end;
    }
    .four .stock {
      grid-area: left;
      place-self: start;
      margin: 0;
    }
  }
</style>
