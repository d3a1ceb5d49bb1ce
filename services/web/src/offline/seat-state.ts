/** The frames of docs/api.md, made from the whole truth of a match, with no clock. */
import type { Unnumbered } from '../api/frames';
import type {
  CardPlayed,
  HandDealt,
  Occupant,
  Result,
  SeatState as SentState,
} from '../api/schema';
import type { Card } from '../rules/cards';
import { FACE_DOWN, PLAYS_PER_HAND, sideOf, turnOf, type Outcome } from '../rules/hand';
import { winnerOf, type Match } from '../rules/match';
import { faceDownShown, faceUpPile, scoringCardsSeen, viewOf } from '../rules/views';
import { totalsAfter } from '../rules/scoring';
import type { SeatState } from '../table/state';

export function resultOf(match: Match, seat: number): Result | null {
  const winner = winnerOf(match);
  return winner === null
    ? null
    : { winner, won: winner === sideOf(seat), voided: false, void_reason: null, log_hash: '' };
}

export function seatState(
  match: Match,
  seat: number,
  seats: Occupant[],
  seq = 0,
): SeatState & SentState {
  const { hand, sheets } = match;
  const view = viewOf(match, seat);
  const result = resultOf(match, seat);
  const hand_sizes = hand.held.map((cards) => cards.length);
  return {
    ...view,
    table_id: '',
    status: result ? 'finished' : 'playing',
    seq,
    mode: 'practice',
    lounge: null,
    stake: 0,
    repeat_opponent: false,
    tournament_id: null,
    seats,
    commitment: '',
    seed_hashes: [],
    pledged: false,
    revealed: false,
    hand_number: match.handNumber,
    turn: turnOf(hand),
    totals: result ? totalsAfter(sheets) : view.totals,
    sheets,
    result,
    clock: { now_ms: 0, deadline_ms: null, turn_ms: 0, bank_ms: [], kept_days: null },
    left_because: null,
    pile: faceUpPile(hand),
    pile_face_down: hand.firstTaker === null ? FACE_DOWN : 0,
    stock: PLAYS_PER_HAND - hand.plays.length - hand.held.flat().length,
    hand_sizes,
    captures: hand.taken.map((stack, taker) => ({
      cards: stack.length,
      scoring: scoringCardsSeen(hand, taker, seat),
    })),
    pistis: hand.pistis,
  };
}

export function handDealt(match: Match, seat: number): Unnumbered<HandDealt> {
  const { dealer, totals, face_up, turned_jacks, hand } = viewOf(match, seat);
  const turn = turnOf(match.hand)!;
  return {
    type: 'hand_dealt',
    hand_number: match.handNumber,
    dealer,
    totals,
    face_up,
    turned_jacks,
    hand,
    turn,
    deadline_ms: null,
  };
}

export function cardPlayed(
  before: Match,
  card: Card,
  outcome: Outcome,
  viewer: number,
): Unnumbered<CardPlayed> {
  const { hand, took, pisti, dealt, swept } = outcome;
  const shown = before.hand.firstTaker === null ? faceDownShown(hand, viewer) : [];
  return {
    type: 'card_played',
    seat: turnOf(before.hand)!,
    card,
    took,
    pisti,
    turn: turnOf(hand),
    deadline_ms: null,
    ...(shown.length > 0 && { face_down: shown }),
    ...(dealt && { hand: hand.held[viewer] }),
    ...(swept && { swept }),
  };
}
