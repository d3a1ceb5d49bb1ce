import random

import pytest
from hypothesis import given, settings

from pisti_rules.hand import IllegalPlay
from pisti_rules.views import view_of
from pisti_strategy.levels import Level
from pisti_strategy.players import choose
from tests.benchmarks.bots import RUNGS, matches_won
from tests.libs.rules.positions import random_hand, seeded, tables
from tests.libs.strategy.situations import view_with

every_level = pytest.mark.parametrize("level", Level)
counting_levels = pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])


@every_level
def test_a_pisti_is_never_missed(level):
    assert choose(view_with("JS 9C 4D", plays="7S 9H"), level) == "9C"
    assert choose(view_with("JS 9C 4D 5D", plays="7S JH", players=4), level) == "JS"


@every_level
def test_a_match_is_preferred_to_a_jack(level):
    assert choose(view_with("JS 7C 4D 5D"), level) == "7C"


@every_level
def test_of_two_matches_the_one_that_scores_is_banked(level):
    assert choose(view_with("10C 10D 4D 5D", face_up="10H"), level) == "10D"


@every_level
def test_a_jack_takes_a_rich_pile(level):
    assert choose(view_with("JS 9C 4D", plays="AS 10D"), level) == "JS"


@every_level
def test_a_jack_is_not_thrown_on_an_empty_table(level):
    assert choose(view_with("JS 10D 2C JH", plays="7S"), level) in ("10D", "2C")


@every_level
def test_the_ten_of_diamonds_is_not_given_away(level):
    assert choose(view_with("10D 4S 5S 6S"), level) != "10D"


@counting_levels
def test_a_counter_leads_the_rank_that_nobody_can_match(level):
    assert choose(view_with("7D 4S 5S", plays="7S 7C JH"), level) == "7D"


def test_hard_leads_the_rank_that_the_opponent_let_lie():
    # One five and one nine have gone. Only the order tells which the opponent lacks.
    assert choose(view_with("5S 9D", plays="9H 5H 3C 4D JH"), Level.HARD) == "5S"
    assert choose(view_with("5S 9D", plays="5H 9H 3C 4D JH"), Level.HARD) == "9D"


@every_level
def test_a_seat_is_not_answered_out_of_turn(level):
    with pytest.raises(IllegalPlay, match="turn of seat 1"):
        choose(view_with("4S 5S 6S 8S", dealer=0), level)


def test_a_source_of_chance_varies_the_choice_among_equal_cards_only():
    view, chance = view_with("4S 5S 6S 10D"), random.Random(1)
    assert {choose(view, Level.EASY, chance) for _ in range(50)} == {"4S", "5S", "6S"}


@every_level
@settings(seeded, max_examples=20)
@given(tables)
def test_the_choice_is_a_held_card_whatever_the_order_of_the_hand(level, table):
    for match in list(random_hand(table))[:-1]:
        view = view_of(match, match.hand.turn)
        card = choose(view, level)
        assert card in view.hand
        assert choose(view._replace(hand=view.hand[::-1]), level) == card


@pytest.mark.parametrize(("players", "share"), [(2, 0.6), (4, 0.57)])
@pytest.mark.parametrize(("level", "below"), RUNGS)
@pytest.mark.lengthy
def test_each_level_beats_the_one_below(level, below, players, share):
    assert matches_won(level, below, players, pairs=25).mean >= share
