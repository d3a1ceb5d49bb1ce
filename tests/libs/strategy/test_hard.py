"""What every good player knows. Hard has no rule for any of it."""

import pytest

from pisti_rules.cards import JACK, RANK
from pisti_rules.hand import IllegalPlay
from pisti_rules.rulesets import PLAYER_COUNTS, RULE_SETS
from pisti_strategy.knowledge import Knowledge
from pisti_strategy.levels import Level
from pisti_strategy.players import card_values, choose
from tests.libs.strategy.situations import view_with, views_in_a_hand

every_table = pytest.mark.parametrize(
    "table",
    [{"rules": rules, "players": players} for rules in RULE_SETS for players in PLAYER_COUNTS],
    ids=lambda table: "{rules}-{players}".format(**table),
)
# A deal of Eşli or two of Tekli, which end with the last of three kings taking the pile.
THREE_KINGS_GO = "3C 8D 6H 3D 9C KC 8H QD 6S 2H 9D QS 3H 2S KD KH"


def hard(view):
    return choose(view, Level.HARD)


@every_table
def test_the_king_is_led_when_three_are_gone(table):
    assert hard(view_with("KS 4D 5S 10H", THREE_KINGS_GO, **table)) == "KS"


@every_table
def test_the_jack_is_spent_on_a_pile_with_the_ten_of_diamonds_on_top(table):
    plays = THREE_KINGS_GO.replace("KH", "10D")
    assert hard(view_with("JS 4D 5S 7C", plays, **table)) == "JS"


@every_table
def test_a_jack_is_not_led_while_another_is_unseen_and_there_is_a_choice(table):
    assert hard(view_with("JS 4D 5S AH", THREE_KINGS_GO, **table)) != "JS"


@pytest.mark.parametrize("players", PLAYER_COUNTS)
@pytest.mark.lengthy
def test_those_habits_hold_in_positions_that_nobody_chose(players):
    jack_leads, safe_leads = [], []
    for seed in range(150):
        for view in views_in_a_hand(seed, players, Level.MEDIUM):
            if len(view.hand) == 1 or (knowledge := Knowledge(view)).pile.size:
                continue
            ranks, unseen = {RANK[card] for card in view.hand}, knowledge.unseen
            if {JACK} < ranks and unseen[JACK]:
                jack_leads.append(RANK[hard(view)] == JACK)
            if {bool(unseen[rank]) for rank in ranks - {JACK}} == {True, False}:
                safe_leads.append(not unseen[RANK[hard(view)]])

    # The exceptions are close calls, such as a rank that the next seat has just let lie.
    assert sum(jack_leads) < 0.05 * len(jack_leads)
    assert sum(safe_leads) > 0.9 * len(safe_leads) > 50


def test_the_last_card_is_feared_only_where_it_can_make_a_pisti():
    def cost_of_leading_a_live_rank_last(rules):
        views = (view for seed in range(60) for view in views_in_a_hand(seed, 2, Level.MEDIUM))
        last = [view for view in views if len(view.plays) == 46 and not Knowledge(view).pile.size]
        live = [view for view in last if Knowledge(view).unseen[RANK[view.hand[0]]]]
        values = [card_values(view._replace(rules=RULE_SETS[rules])) for view in live]
        return -sum(value for one in values for value in one.values()) / len(live)

    assert (
        cost_of_leading_a_live_rank_last("partnership")
        > cost_of_leading_a_live_rank_last("classic") + 2
    )


def test_the_match_score_changes_some_close_choices_and_no_clear_one():
    changed = 0
    for view in (view for seed in range(10) for view in views_in_a_hand(seed, 2, Level.HARD)):
        ahead, behind = (hard(view._replace(totals=totals)) for totals in ((85, 60), (60, 85)))
        values = card_values(view)
        changed += ahead != behind
        assert abs(values[ahead] - values[behind]) < 2

    assert changed


def test_any_totals_give_a_card():
    assert hard(view_with("JS 9C 4D", plays="7S 9H", totals=[10**400, 0])) == "9C"


def test_a_missed_pisti_shows_in_the_card_values_as_about_ten_points():
    values = card_values(view_with("5S 9C 4D", plays="7S 9H"))
    assert list(values) == ["5S", "9C", "4D"]
    assert 8 < values["9C"] - values["4D"] < 14


def test_there_are_no_card_values_out_of_turn():
    with pytest.raises(IllegalPlay, match="turn of seat 1"):
        card_values(view_with("4S 5S 6S 8S", dealer=0))
