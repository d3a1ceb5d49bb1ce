<!-- The player's cards: tap twice (or once, by a setting), drag upward, or use the keyboard. -->
<script lang="ts">
  import { flip } from 'svelte/animate';
  import { prefersReducedMotion } from 'svelte/motion';
  import { settings } from '../app/settings.svelte';
  import CardFace from '../cards/CardFace.svelte';
  import type { Card } from '../rules/cards';
  import { PACKET } from '../rules/hand';
  import { anchor, travel } from './motion';
  import { text } from './text';

  interface Props {
    cards: Card[];
    playable: boolean;
    hinted?: Card;
    raised?: Card;
    tempo: () => number;
    onplay?: (card: Card, from: DOMRect) => void;
    onhandle?: () => void;
  }

  let { cards, playable, hinted, raised = $bindable(), tempo, onplay, onhandle }: Props = $props();
  const DRAG_FROM_PX = 10;
  const THROW_PX = 48;
  const TOSS_MS = 100;

  let group: HTMLElement;
  let drag = $state<{ card: Card; x: number; y: number; dx: number; dy: number }>();
  let dragged = false;
  let previous: Card[] = [];

  const buttons = () => [...group.querySelectorAll('button')];

  function play(card: Card, button: Element) {
    raised = card;
    if (!playable) return;
    raised = undefined;
    // The button is about to go; the focus must not fall back to the top of the page.
    if (button === document.activeElement)
      (buttons().find((other) => other !== button) ?? group).focus({ preventScroll: true });
    onplay?.(card, button.getBoundingClientRect());
  }

  /** The card sets off a frame ahead of the table's redrawing, which a slow phone would make it wait for. */
  function toss(card: Card, button: Element) {
    if (!playable || !tempo() || prefersReducedMotion.current) return play(card, button);
    const lift = button.animate(
      { transform: ['translateY(-6%)', 'translateY(-30%)'] },
      { duration: TOSS_MS, fill: 'forwards' },
    );
    requestAnimationFrame(() =>
      setTimeout(() => {
        play(card, button);
        lift.cancel();
      }),
    );
  }

  function click(event: MouseEvent & { currentTarget: Element }, card: Card) {
    const byKeyboard = event.detail === 0;
    if (dragged && !byKeyboard) return;
    if (byKeyboard) play(card, event.currentTarget);
    else if (raised === card || settings.oneTap) toss(card, event.currentTarget);
    else raised = card;
  }

  function grab(event: PointerEvent & { currentTarget: Element }, card: Card) {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    drag = { card, x: event.clientX, y: event.clientY, dx: 0, dy: 0 };
    dragged = false;
    onhandle?.();
  }

  function move(event: PointerEvent) {
    if (!drag) return;
    const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
    dragged ||= Math.hypot(dx, dy) > DRAG_FROM_PX;
    if (dragged) Object.assign(drag, { dx, dy });
    onhandle?.();
  }

  function release(event: PointerEvent & { currentTarget: Element }) {
    if (drag && drag.dy < -THROW_PX) play(drag.card, event.currentTarget);
    drag = undefined;
  }

  function key(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog[open]'))
      return;
    if ((event.target as Element).closest('input, select')) return;
    const all = buttons();
    const at = all.indexOf(document.activeElement as HTMLButtonElement);
    const step = { ArrowLeft: Math.max(at, 0) - 1, ArrowRight: at + 1 }[event.key];
    const next = step === undefined ? all[Number(event.key) - 1] : all.at(step % all.length);
    if (event.key === 'Escape') raised = undefined;
    if (!next) return;
    event.preventDefault();
    next.focus();
    raised = cards[all.indexOf(next)];
    onhandle?.();
  }

  // A card that comes back to a hand already begun was refused; any other is being dealt.
  const source = (card: Card) => anchor(previous.includes(card) ? 'pile' : 'stock');

  $effect(() => {
    if (cards.length === PACKET) previous = cards;
    if (raised && !cards.includes(raised)) raised = undefined;
    if (document.activeElement === group) buttons()[0]?.focus({ preventScroll: true });
  });
</script>

<svelte:window onkeydown={onplay && key} />

<div
  class={['held', { playable }]}
  role="group"
  aria-label={text().yourCards}
  tabindex="-1"
  bind:this={group}
>
  {#each cards as card, index (card)}
    {const held = $derived(drag?.card === card && (drag.dx || drag.dy) ? drag : undefined)}
    <div
      animate:flip={{ duration: prefersReducedMotion.current ? 0 : 180 * tempo() }}
      in:travel={{
        end: () => source(card),
        ms: () => 340 * tempo(),
        delayMs: () => index * 70 * tempo(),
      }}
    >
      <button
        class={{ raised: raised === card, hinted: hinted === card, dragged: held }}
        style:rotate="{(index - (cards.length - 1) / 2) * 3}deg"
        style:transform={held && `translate(${held.dx}px, ${held.dy}px)`}
        aria-disabled={!playable}
        disabled={!onplay}
        onclick={(event) => click(event, card)}
        onpointerdown={(event) => grab(event, card)}
        onpointermove={move}
        onpointerup={release}
        onpointercancel={() => (drag = undefined)}
        onfocus={onhandle}
      >
        <CardFace {card} />
      </button>
    </div>
  {/each}
</div>

<style>
  .held {
    z-index: 3;
    display: flex;
    justify-content: center;
    height: calc(var(--card) * 1.4);
  }
  .held > div {
    margin-inline: calc(var(--card) * -0.085);
    will-change: transform;
  }
  button {
    position: relative;
    display: block;
    padding: 0;
    border: 0;
    border-radius: calc(var(--card) * 0.075);
    background: none;
    transform-origin: 50% 100%;
    transition:
      translate 0.12s,
      transform 0.15s,
      rotate 0.18s,
      filter 0.2s;
    touch-action: none;
  }
  button:enabled {
    cursor: pointer;
  }
  .held:not(.playable) button:enabled {
    filter: brightness(0.92);
  }
  .hinted {
    box-shadow:
      0 0 0 4px var(--brass),
      0 0 22px var(--brass);
    translate: 0 -5%;
  }
  @media (hover: hover) {
    .playable button:hover:not(.raised) {
      translate: 0 -4%;
    }
  }
  /* A raised card keeps the place that it left, so that a second tap there still finds it. */
  .raised {
    translate: 0 -12%;
  }
  .raised::after {
    position: absolute;
    inset: 100% 0 -12%;
    content: '';
  }
  .dragged {
    transition: none;
  }
  div:has(> .dragged) {
    z-index: 1;
  }
  button:focus-visible {
    outline-offset: 1px;
  }
</style>
