"""One hand of 48 plays: `decide` holds every rule, `evolve` never validates."""

from dataclasses import dataclass
from typing import Final, NamedTuple, NewType

from pisti_rules.cards import JACK, RANK, Card
from pisti_rules.deal import FACE_UP_INDEX, Deal
from pisti_rules.rulesets import RuleSet

Seat = NewType("Seat", int)

PLAYS_PER_HAND: Final = 48
PACKET: Final = 4
FACE_DOWN: Final = 3
PISTI_POINTS: Final = 10
JACK_PISTI_POINTS: Final = 20


class IllegalPlay(ValueError):
    """`code` is stable: hand_over, not_your_turn or card_not_held."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Pisti(NamedTuple):
    seat: Seat
    card: Card
    points: int


class Hand(NamedTuple):
    """The whole truth, hidden cards included. A seat is only ever given a view of it."""

    rules: RuleSet
    dealer: Seat
    deal: Deal
    held: tuple[tuple[Card, ...], ...]
    # Bottom first. Until somebody takes it, it starts with the three face-down cards.
    pile: tuple[Card, ...]
    plays: tuple[Card, ...]
    taken: tuple[tuple[Card, ...], ...]
    pistis: tuple[Pisti, ...]
    first_taker: Seat | None
    last_taker: Seat | None

    @property
    def players(self) -> int:
        return len(self.held)

    @property
    def is_over(self) -> bool:
        return len(self.plays) == PLAYS_PER_HAND

    @property
    def turn(self) -> Seat:
        return Seat((self.dealer + 1 + len(self.plays)) % len(self.held))

    @property
    def stock_size(self) -> int:
        return PLAYS_PER_HAND - len(self.plays) - sum(map(len, self.held))


@dataclass(frozen=True, slots=True)
class Play:
    seat: Seat
    card: Card


@dataclass(frozen=True, slots=True)
class CardPlayed:
    seat: Seat
    card: Card


@dataclass(frozen=True, slots=True)
class PileTaken:
    seat: Seat
    pisti: int


@dataclass(frozen=True, slots=True)
class CardsDealt:
    """Every seat was out of cards, and got the next four."""


@dataclass(frozen=True, slots=True)
class PileSwept:
    """What lay on the table after the last play went to the seat that took last."""

    seat: Seat


Event = CardPlayed | PileTaken | CardsDealt | PileSwept


def side_of(seat: int) -> int:
    return seat % 2


def start_hand(rules: RuleSet, players: int, dealer: Seat, deal: Deal) -> Hand:
    held = _packets(deal.deck, players, dealer, played=0)
    pile = deal.deck[: FACE_UP_INDEX + 1]
    return Hand(rules, dealer, deal, held, pile, (), ((),) * players, (), None, None)


def takes(card: Card, top: Card | None) -> bool:
    return top is not None and RANK[card] in (RANK[top], JACK)


def pisti_points(rules: RuleSet, card: Card, top: Card, pile_size: int, played: int) -> int:
    """What `card` scores as a pişti on a pile, when `played` cards came before it."""
    if pile_size != 1 or RANK[card] != RANK[top]:
        return 0
    if played == PLAYS_PER_HAND - 1 and not rules.last_card_pisti:
        return 0
    return JACK_PISTI_POINTS if RANK[card] == JACK else PISTI_POINTS


def decide(hand: Hand, command: Play) -> list[Event]:
    require_legal(hand, command.seat, command.card)
    return _effects(hand, command.seat, command.card)


def require_legal(hand: Hand, seat: Seat, card: Card) -> None:
    if hand.is_over:
        raise IllegalPlay("hand_over", "the hand is over")
    if seat != hand.turn:
        raise IllegalPlay("not_your_turn", f"it is the turn of seat {hand.turn}")
    if card not in hand.held[seat]:
        raise IllegalPlay("card_not_held", f"seat {seat} does not hold {card}")


def _effects(hand: Hand, seat: Seat, card: Card) -> list[Event]:
    pile, played = hand.pile, len(hand.plays)
    events: list[Event] = [CardPlayed(seat, card)]
    took = takes(card, pile[-1] if pile else None)
    if took:
        events.append(PileTaken(seat, pisti_points(hand.rules, card, pile[-1], len(pile), played)))
    if played + 1 == PLAYS_PER_HAND:
        if not took and hand.last_taker is not None:
            events.append(PileSwept(hand.last_taker))
    elif (played + 1) % (PACKET * len(hand.held)) == 0:
        events.append(CardsDealt())
    return events


def evolve(hand: Hand, event: Event) -> Hand:
    rules, dealer, deal, held, pile, plays, taken, pistis, first_taker, last_taker = hand
    if isinstance(event, CardPlayed):
        cards = held[event.seat]
        at = cards.index(event.card)
        held = _with(held, event.seat, cards[:at] + cards[at + 1 :])
        pile, plays = (*pile, event.card), (*plays, event.card)
    elif isinstance(event, CardsDealt):
        held = _packets(deal.deck, len(held), dealer, len(plays))
    else:
        if isinstance(event, PileTaken) and event.pisti:
            pistis = (*pistis, Pisti(event.seat, pile[-1], event.pisti))
        taken, pile = _with(taken, event.seat, taken[event.seat] + pile), ()
        first_taker = event.seat if first_taker is None else first_taker
        last_taker = event.seat
    return Hand(rules, dealer, deal, held, pile, plays, taken, pistis, first_taker, last_taker)


def play(hand: Hand, seat: Seat, card: Card) -> Hand:
    require_legal(hand, seat, card)
    return after_play(hand, seat, card)


def after_play(hand: Hand, seat: Seat, card: Card) -> Hand:
    """For a play that is known to be legal."""
    for event in _effects(hand, seat, card):
        hand = evolve(hand, event)
    return hand


def _packets(
    deck: tuple[Card, ...], players: int, dealer: Seat, played: int
) -> tuple[tuple[Card, ...], ...]:
    top = FACE_UP_INDEX + 1 + played
    starts = (top + PACKET * ((seat - dealer - 1) % players) for seat in range(players))
    return tuple(deck[start : start + PACKET] for start in starts)


def _with(
    by_seat: tuple[tuple[Card, ...], ...], seat: Seat, cards: tuple[Card, ...]
) -> tuple[tuple[Card, ...], ...]:
    return (*by_seat[:seat], cards, *by_seat[seat + 1 :])
