/** The table as a seat saw it, made from its view alone. */
import type { Occupant } from '../api/schema';
import { seatState } from '../offline/seat-state';
import { DECK, pointsOf, type Card } from '../rules/cards';
import { FACE_DOWN, PACKET, PLAYS_PER_HAND, turnOf } from '../rules/hand';
import { playCard, startMatch } from '../rules/match';
import type { View } from '../rules/views';
import type { SeatState } from '../table/state';

export function tableOf(view: View, seats: Occupant[]): SeatState {
  const deal = { deck: standInDeck(view), turnedJacks: view.turned_jacks };
  let match = startMatch(view, view.dealer, deal);
  for (const card of view.plays) match = playCard(match, turnOf(match.hand)!, card).match;
  return { ...seatState(match, view.seat, seats), hand: view.hand, totals: view.totals };
}

/** A deck that deals every known card to its place. Any unseen cards fill the other places. */
function standInDeck({ players, hand, face_up, face_down, plays }: View): Card[] {
  const known = new Set([face_up, ...face_down, ...hand, ...plays]);
  // Those that score come last, since in `cafe` a face-down card that scores would be shown.
  const unseen = DECK.filter((card) => !known.has(card)).sort((a, b) => pointsOf(a) - pointsOf(b));
  const filled = (cards: Card[], size: number) => [
    ...cards,
    ...unseen.splice(0, size - cards.length),
  ];
  const deck = [...filled(face_down, FACE_DOWN), face_up];
  const perDeal = PACKET * players;
  for (let start = 0; start < PLAYS_PER_HAND; start += perDeal) {
    const ofDeal = plays.slice(start, start + perDeal);
    const isNow = start <= plays.length && plays.length < start + perDeal;
    for (let place = 0; place < players; place++) {
      const held = isNow && place === plays.length % players ? hand : [];
      deck.push(...filled([...ofDeal.filter((_, at) => at % players === place), ...held], PACKET));
    }
  }
  return deck;
}
