<script lang="ts">
  import { session } from '../account/session.svelte';
  import CardChip from '../cards/CardChip.svelte';
  import CardFace from '../cards/CardFace.svelte';
  import PlayerName from '../players/PlayerName.svelte';
  import type { Card } from '../rules/cards';
  import { sideOf } from '../rules/hand';
  import Avatar from '../ui/Avatar.svelte';
  import Frame from '../ui/Frame.svelte';
  import Icon from '../ui/Icon.svelte';
  import Captures from './Captures.svelte';
  import ClockRing from './ClockRing.svelte';
  import { anchor, travel } from './motion';
  import Name from './Name.svelte';
  import { nameOf, placeOf } from './seats';
  import type { SeatState } from './state';
  import { text } from './text';

  interface Props {
    table: SeatState;
    seat: number;
    clockOffsetMs: number;
    tempo: () => number;
    /** In a replay, this seat's cards face up. */
    open?: Card[];
    said?: string;
    /** The name opens a profile. */
    linked?: boolean;
  }

  const { table, seat, clockOffsetMs, tempo, open, said, linked }: Props = $props();
  const t = $derived(text());
  const occupant = $derived(table.seats[seat]!);
  const name = $derived(nameOf(table, seat));
  const place = $derived(placeOf(table, seat));
  // In a match on this device, the player's seat has no name, avatar or frame of its own.
  const wearer = $derived(
    place === 'bottom' && !occupant.name && !table.onlooking
      ? session.me && { ...session.me, name: session.me.username }
      : occupant,
  );
  const isAtSide = $derived(place === 'left' || place === 'right');
  const lines = $derived(isAtSide ? 4 : 2);
  const held = $derived(table.hand_sizes[seat] ?? 0);
  const hasClock = $derived(table.mode !== 'practice');
  const deadline = $derived(hasClock && table.turn === seat ? table.clock.deadline_ms : null);
  const bank = $derived(hasClock ? table.clock.bank_ms[seat] : undefined);
  const notes = $derived(
    [
      occupant.left ? t.left : occupant.away && t.away,
      table.dealer === seat && t.dealer,
      place === 'bottom' && bank !== undefined && t.bank(Math.round(bank / 1000)),
    ].filter(Boolean),
  );
</script>

<div class={['seat', place, { watched: table.onlooking }]} role="group" aria-label={name}>
  <div
    class={[
      'avatar',
      {
        ours: sideOf(seat) === sideOf(table.seat),
        turn: table.turn === seat && deadline === null,
        away: occupant.away,
      },
    ]}
    data-anchor="seat-{seat}"
  >
    <Frame id={wearer?.frame}>
      {#if occupant.bot || occupant.left}<Icon name="bot" />
      {:else if wearer?.name}<Avatar name={wearer.name} avatar={wearer.avatar} />
      {:else}<Icon name="person" />{/if}
    </Frame>
    {#if deadline !== null}<ClockRing
        deadlineMs={deadline - clockOffsetMs}
        turnMs={table.clock.turn_ms}
      />{/if}
    {#if said}<p class="bubble" aria-hidden="true"><bdi>{said}</bdi></p>{/if}
  </div>
  <div class="who">
    <strong>
      {#if linked && occupant.name && !occupant.bot}<PlayerName {name} inPlace>
          <Name {name} {lines} />
        </PlayerName>{:else}<Name {name} {lines} />{/if}
    </strong>{#if notes.length}<small>
        {notes.join(' · ')}
      </small>{/if}
  </div>
  {#if isAtSide && open}
    <div class="chips">
      {#each open as card (card)}<CardChip {card} />{/each}
    </div>
  {:else if place === 'top' && open}
    <div class="cards">
      {#each open as card (card)}<CardFace {card} />{/each}
    </div>
  {:else if place !== 'bottom' || table.onlooking}
    <div class="cards" role="img" aria-label={t.holds(held)}>
      {#each { length: held }, index (index)}
        <div
          in:travel={{
            end: () => anchor('stock'),
            ms: () => 340 * tempo(),
            delayMs: () => index * 70 * tempo(),
          }}
        >
          <CardFace />
        </div>
      {/each}
    </div>
  {/if}
  <div class="taken"><Captures {table} {seat} /></div>
</div>

<style>
  .seat {
    display: grid;
    align-items: center;
    gap: 0.35rem 0.65rem;
    min-width: 0;
  }
  .top,
  .bottom {
    grid-template: 'avatar who taken' 3rem / auto minmax(4.5rem, 1fr) auto;
    width: min(100%, 26rem);
    justify-self: center;
  }
  .top {
    grid-area: top;
    grid-template-areas: 'avatar who taken' 'cards cards cards';
  }
  .bottom {
    grid-area: bottom;
  }
  .bottom.watched {
    grid-template: 'cards cards cards' auto 'avatar who taken' 3rem / auto minmax(4.5rem, 1fr) auto;
  }
  .left,
  .right {
    grid-template: 'avatar' 'who' minmax(2.1rem, auto) 'cards' 'taken' min(3.5rem, 7cqh) / minmax(
        0,
        1fr
      );
    align-self: safe center;
    justify-items: center;
    text-align: center;
  }
  .left {
    grid-area: left;
  }
  .right {
    grid-area: right;
  }
  .avatar {
    position: relative;
    display: grid;
    grid-area: avatar;
    place-items: center;
    border-radius: 50%;
    --portrait-colour: #8f3a26;
  }
  .bubble {
    position: absolute;
    left: calc(100% + 0.55rem);
    z-index: 6;
    display: grid;
    align-items: center;
    width: max-content;
    min-height: 2.5rem;
    max-width: min(16rem, 62cqw);
    padding: 0.3rem 0.65rem;
    border-radius: 0.2rem 0.8rem 0.8rem;
    background: var(--cream);
    box-shadow: 0 3px 12px #0007;
    color: #2b1b12;
    font-size: 0.9rem;
    line-height: 1.25;
    text-align: left;
    pointer-events: none;
  }
  .bubble bdi {
    display: -webkit-box;
    overflow: hidden;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
  :is(.left, .right) .bubble {
    inset: auto auto calc(100% + 0.5rem) 0;
    max-width: min(16rem, 40cqw);
    border-radius: 0.8rem 0.8rem 0.8rem 0.2rem;
  }
  .right .bubble {
    inset-inline: auto 0;
    border-radius: 0.8rem 0.8rem 0.2rem;
  }
  .ours {
    --portrait-colour: #27568c;
  }
  .turn {
    box-shadow:
      0 0 0 2px var(--cloth),
      0 0 0 5px var(--brass);
  }
  .away {
    --portrait-colour: #555;
  }
  .away > :global(.frame) {
    filter: grayscale(1);
  }
  .who {
    display: grid;
    grid-area: who;
    max-width: 100%;
    line-height: 1.2;
  }
  strong {
    font-size: 0.95rem;
  }
  :is(.left, .right) strong {
    margin-inline: -0.45rem;
    font-size: clamp(0.75rem, 2cqw, 0.95rem);
  }
  small {
    color: var(--muted);
    font-size: 0.75rem;
  }
  .taken {
    display: flex;
    grid-area: taken;
    justify-content: end;
  }
  :is(.left, .right) .taken {
    align-self: start;
    justify-content: center;
  }
  .cards {
    --card: var(--small-card);
    display: flex;
    grid-area: cards;
    justify-content: center;
    height: calc(var(--card) * 1.4);
    padding-left: var(--overlap);
    --overlap: calc(var(--card) * 0.35);
  }
  :is(.left, .right) .cards {
    --card: calc(var(--small-card) * 0.72);
    --overlap: calc(var(--card) * 0.68);
  }
  .chips {
    display: flex;
    flex-wrap: wrap;
    grid-area: cards;
    place-content: start center;
    gap: 0.2rem;
    min-height: 2.6rem;
    font-size: clamp(0.82rem, 2.2cqw, 1.3rem);
  }
  .cards > :global(*) {
    margin-left: calc(var(--overlap) * -1);
  }
  @container (min-width: 44rem) and (min-height: 25.1rem) {
    .top,
    .bottom {
      grid-template: '. avatar who taken' 3rem / 1fr auto auto 1fr;
      width: min(100%, 40rem);
    }
    .top {
      grid-template-areas: '. avatar who taken' 'cards cards cards cards';
    }
    .bottom.watched {
      grid-template: 'cards cards cards cards' auto '. avatar who taken' 3rem / 1fr auto auto 1fr;
    }
    :is(.top, .bottom) .taken {
      justify-content: start;
      padding-left: 1rem;
    }
  }
  /* A phone on its side keeps the middle of the bottom for a hand, which an onlooker has not. */
  @container (max-height: 25rem) and (min-width: 30rem) {
    .bottom.watched {
      grid-area: hand;
    }
  }
</style>
