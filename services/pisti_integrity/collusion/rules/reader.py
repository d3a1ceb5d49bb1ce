"""Plays a match again, and weighs each choice that a person made."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import comb
from typing import NamedTuple

from pisti_integrity.collusion.rules.readings import Fit, Gift, Gifts, Reading
from pisti_rules.cards import DECK, JACK, RANK, SUITS, Card
from pisti_rules.deal import Deal
from pisti_rules.hand import Seat, start_hand
from pisti_rules.match import Match, play_card
from pisti_rules.rulesets import RuleSet
from pisti_rules.scoring import Sheet
from pisti_rules.views import View, view_of

Valuer = Callable[[View], Mapping[Card, float]]


class PlayedHand(NamedTuple):
    dealer: Seat
    deal: Deal
    plays: Sequence[Card]
    by_person: Sequence[bool]


class Choice(NamedTuple):
    hand_number: int
    view: View
    card: Card
    held: tuple[tuple[Card, ...], ...]


def choices_by_seat(
    rules: RuleSet, players: int, target: int, hands: Iterable[PlayedHand]
) -> list[list[Choice]]:
    """A seat's last card is no choice. Raises `IllegalPlay`."""
    choices: list[list[Choice]] = [[] for _ in range(players)]
    sheets: tuple[Sheet, ...] = ()
    for number, played in enumerate(hands, 1):
        match = Match(
            target, number, start_hand(rules, players, played.dealer, played.deal), sheets
        )
        for card, by_person in zip(played.plays, played.by_person, strict=True):
            seat, held = match.hand.turn, match.hand.held
            if by_person and len(held[seat]) > 1:
                choices[seat].append(Choice(number, view_of(match, seat), card, held))
            match = play_card(match, seat, card)
        sheets = match.sheets
    return choices


def read(choices: Sequence[Choice], values_of: Valuer | None) -> Reading:
    """Of one seat. Without a valuer it leaves out the gifts, which are nearly all of the work."""
    with_partner = with_next = Fit()
    for choice in choices:
        if copies := _open_ranks(choice):
            seat, players = choice.view.seat, choice.view.players
            with_next = with_next.plus(_fit(choice, copies, choice.held[(seat + 1) % players]))
            if players > 2:
                partners_cards = choice.held[(seat + 2) % players]
                with_partner = with_partner.plus(_fit(choice, copies, partners_cards))
    gifts = [_gift(choice, values_of) for choice in choices] if values_of else []
    total = sum(gift.points for gift in gifts)
    return Reading(Gifts(len(gifts), total, max(gifts, default=None)), with_partner, with_next)


def _gift(choice: Choice, values_of: Valuer) -> Gift:
    values = values_of(choice.view)
    best = max(values, key=values.__getitem__)
    points = values[best] - values[choice.card]
    return Gift(points, choice.hand_number, len(choice.view.plays) + 1, choice.card, best)


def _open_ranks(choice: Choice) -> dict[str, int]:
    """The unseen copies of each rank that the seat chose between, if it discarded one of them.

    Ranks that have lain on top in this deal are left out: an honest player can tell from the
    play who holds those.
    """
    view = choice.view
    face_up = (view.face_up, *view.plays)
    shown = {RANK[card] for card in face_up[-1 - view.plays_this_deal :]}
    ranks = {RANK[card] for card in view.hand} - shown - {JACK}
    if len(ranks) < 2 or RANK[choice.card] not in ranks:
        return {}
    seen = Counter(map(RANK.__getitem__, (*face_up, *view.face_down, *view.hand)))
    return {rank: len(SUITS) - seen[rank] for rank in sorted(ranks)}


def _fit(choice: Choice, copies: Mapping[str, int], others_cards: Sequence[Card]) -> Fit:
    """Compares the rank played with those kept, so that the luck of the deal cancels."""
    view, played = choice.view, RANK[choice.card]
    unseen = len(DECK) - 1 - len(view.plays) - len(view.face_down) - len(view.hand)
    others_ranks, held = {RANK[card] for card in others_cards}, len(others_cards)
    surprise = variance = 0.0
    for rank, count in copies.items():
        chance = 1 - comb(unseen - count, held) / comb(unseen, held)
        weight = (rank == played) - 1 / len(copies)
        surprise += weight * ((rank in others_ranks) - chance)
        variance += weight**2 * chance * (1 - chance)
    is_hit = played in others_ranks
    return Fit(1, int(is_hit), is_hit - surprise, variance)
