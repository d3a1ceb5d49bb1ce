/** A seat's state, and what each frame does to it. A play comes in steps, so that it can be shown. */
import type { Frame } from '../api/frames';
import type { CardPlayed, HandDealt, Occupant, SeatState as SentState } from '../api/schema';
import { scoringCards, type Card } from '../rules/cards';
import { FACE_DOWN, PACKET, PLAYS_PER_HAND } from '../rules/hand';
import type { View } from '../rules/views';

type OptionalKey = {
  [K in keyof SentState]-?: undefined extends SentState[K] ? K : never;
}[keyof SentState];

/** What the server sends only while a hand is being played. */
type HandKey = Exclude<OptionalKey, 'watchable'>;

/** Here these facts are always present, and empty when there is no hand. */
type HandFacts = Required<Pick<SentState, Exclude<HandKey, 'dealer' | 'face_up'>>> & {
  dealer: number | null;
  face_up: Card | null;
};

export type TableFacts = Omit<SentState, HandKey>;
/** An onlooker has no cards. Their `seat` is only the one that is drawn at the bottom. */
export type SeatState = TableFacts & HandFacts & { onlooking?: boolean };

function emptyTable(players: number): HandFacts {
  return {
    dealer: null,
    hand: [],
    face_up: null,
    turned_jacks: [],
    face_down: [],
    plays: [],
    pile: [],
    pile_face_down: 0,
    stock: 0,
    hand_sizes: Array(players).fill(0),
    captures: Array(players).fill({ cards: 0, scoring: [] }),
    pistis: [],
  };
}

export const complete = (sent: SentState): SeatState => ({ ...emptyTable(sent.players), ...sent });

export function viewIn(state: SeatState): View | null {
  const { dealer, face_up } = state;
  return dealer === null || face_up === null ? null : { ...state, dealer, face_up };
}

export function withCardLaid(state: SeatState, seat: number, card: Card): SeatState {
  return {
    ...state,
    turn: null,
    hand: state.hand.filter((held) => held !== card),
    hand_sizes: state.hand_sizes.with(seat, state.hand_sizes[seat]! - 1),
    pile: [...state.pile, card],
    plays: [...state.plays, card],
  };
}

export function afterLanding(state: SeatState, event: CardPlayed): SeatState {
  const laid = { ...withCardLaid(state, event.seat, event.card), seq: event.seq };
  // Before a new deal, the next seat has nothing to play yet.
  return { ...withDeadline(laid, event.deadline_ms), turn: event.hand ? null : event.turn };
}

export function afterTaking(state: SeatState, event: CardPlayed): SeatState {
  const taker = event.took ? event.seat : event.swept?.seat;
  if (taker === undefined) return state;
  const shown = event.face_down ?? [];
  const { cards, scoring } = state.captures[taker]!;
  return {
    ...state,
    pile: [],
    pile_face_down: 0,
    face_down: event.face_down ?? state.face_down,
    captures: state.captures.with(taker, {
      cards: cards + state.pile.length + state.pile_face_down,
      scoring: [...scoring, ...scoringCards([...shown, ...state.pile])],
    }),
    pistis: event.pisti
      ? [...state.pistis, { seat: event.seat, card: event.card, points: event.pisti }]
      : state.pistis,
  };
}

export function afterDealing(
  state: SeatState,
  { hand, turn }: Pick<CardPlayed, 'hand' | 'turn'>,
): SeatState {
  if (!hand) return state;
  const hand_sizes = state.hand_sizes.map(() => PACKET);
  return { ...state, hand, turn, hand_sizes, stock: state.stock - PACKET * state.players };
}

export function advance(before: SeatState, frame: Frame): SeatState {
  const state = 'seq' in frame ? { ...before, seq: frame.seq } : before;
  switch (frame.type) {
    case 'state':
      return complete(frame.state);
    case 'table_opened':
      return { ...state, commitment: frame.commitment };
    case 'seed_pledged':
      return { ...state, pledged: state.pledged || frame.seat === state.seat };
    case 'seed_revealed':
      return frame.seat === state.seat ? { ...state, pledged: true, revealed: true } : state;
    case 'pledges_shown':
      return { ...withDeadline(state, frame.deadline_ms), seed_hashes: frame.seed_hashes };
    case 'hand_dealt':
      return withHandDealt(state, frame);
    case 'card_played':
      return afterDealing(afterTaking(afterLanding(state, frame), frame), frame);
    case 'hand_scored': {
      const sheets = [...state.sheets.slice(0, frame.hand_number - 1), frame.sheet];
      return { ...withDeadline(state, frame.deadline_ms), sheets, turn: null };
    }
    case 'match_ended':
      return {
        ...withDeadline(state, null),
        status: frame.status,
        totals: frame.totals,
        result: frame.result,
        turn: null,
      };
    case 'voided':
      return { ...state, result: frame.result };
    case 'seat_left':
      return withOccupant(state, frame.seat, { left: true, away: false });
    case 'presence':
      return withOccupant(state, frame.seat, { away: frame.away });
    case 'renamed':
      return withOccupant(state, frame.seat, { name: frame.name });
    case 'clock':
      return {
        ...state,
        clock: { ...state.clock, deadline_ms: frame.deadline_ms, bank_ms: frame.bank_ms },
      };
    default:
      // A newer server may send frames that this release does not know.
      return state;
  }
}

function withHandDealt(state: SeatState, event: HandDealt): SeatState {
  const { hand_number, dealer, totals, face_up, turned_jacks } = event;
  const opened: SeatState = {
    ...withDeadline(state, event.deadline_ms),
    ...emptyTable(state.players),
    status: 'playing',
    hand_number,
    dealer,
    totals,
    face_up,
    turned_jacks,
    pile: [face_up],
    pile_face_down: FACE_DOWN,
    stock: PLAYS_PER_HAND,
  };
  return afterDealing(opened, event);
}

function withDeadline(state: SeatState, deadline_ms: number | null): SeatState {
  return { ...state, clock: { ...state.clock, deadline_ms } };
}

function withOccupant(state: SeatState, seat: number, change: Partial<Occupant>): SeatState {
  return { ...state, seats: state.seats.with(seat, { ...state.seats[seat]!, ...change }) };
}
