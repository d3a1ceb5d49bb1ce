from random import Random

import pytest

from pisti_integrity.collusion.rules.reader import Choice, choices_by_seat, read
from pisti_integrity.collusion.rules.readings import Fit, Gift, Gifts, Reading
from pisti_rules.rulesets import CLASSIC
from pisti_rules.seeded import SeededMatch
from pisti_rules.views import View
from tests.support import cheats


def lead(card, hand, *, next_holds, partner_holds, face_up="4D"):
    """The first play of an Eşli hand."""
    held = tuple(tuple(cards.split()) for cards in (hand, next_holds, partner_holds, ""))
    return Choice(1, View(CLASSIC, 4, 101, 0, 3, (0, 0), held[0], face_up, (), (), ()), card, held)


def test_a_gift_is_what_the_card_is_worth_less_than_the_best():
    choices = [lead(card, "7H 9C", next_holds="2D", partner_holds="3D") for card in ("7H", "9C")]
    gifts = read(choices, lambda view: {"7H": -1.0, "9C": 1.5}).gifts
    assert gifts == Gifts(2, 2.5, Gift(2.5, 1, 1, "7H", "9C"))


def test_a_discard_fits_the_seat_that_holds_its_rank_and_not_the_one_that_holds_the_rank_kept():
    reading = read([lead("7H", "7H 9C", next_holds="9D", partner_holds="7S")], None)
    variance = 2 * 0.5**2 * (3 / 49) * (46 / 49)
    assert reading.with_partner == pytest.approx(Fit(1, 1, 0.5, variance))
    assert reading.with_next == pytest.approx(Fit(1, 0, 0.5, variance))


@pytest.mark.parametrize(
    ("card", "hand"), [("4H", "4H 7H 9C"), ("JH", "JH 7H 9C"), ("7H", "7H 7C"), ("7H", "7H JC 4S")]
)
def test_a_capture_or_a_discard_with_no_rival_says_nothing_of_hidden_cards(card, hand):
    assert read([lead(card, hand, next_holds="7D", partner_holds="7S")], None) == Reading()


def test_hard_gives_nothing_away_also_when_it_has_seen_a_jack_turned():
    game = next(
        game
        for seed in range(200)
        if (game := SeededMatch(CLASSIC, 2, 101, bytes([seed]) * 32)).match.hand.deal.turned_jacks
    )
    hands = cheats.play_match(game, [cheats.hard_play, cheats.any_card], Random(1))

    strong, weak = (
        read(seat, cheats.values_of) for seat in choices_by_seat(CLASSIC, 2, 101, hands)
    )

    assert (strong.gifts.choices, strong.gifts.points) == (18 * len(hands), 0)
    assert weak.gifts.rate > 0.5
