"""The pure rules of a round robin: who meets whom and when, and the order of the table."""

from collections import Counter
from itertools import combinations

import pytest

from pisti_contracts.tournaments_pb2 import TournamentTerms
from pisti_league.tournaments.rules import fixtures, ranking
from pisti_league.tournaments.rules.bracket import Match
from pisti_league.tournaments.rules.terms import completed
from pisti_platform.refusals import Invalid
from tests.services.league.scenes import at

FRIDAY = at("2026-03-06 21:00")


def terms(**given):
    usual = {"format": "round_robin", "players": 2, "starts_at_ms": FRIDAY}
    return completed(TournamentTerms(**usual | given))


def beats(winner, loser, totals=(101, 81), by="cards"):
    match = Match("league", 1, 0, winner, loser, winner=winner, decided_by=by)
    return match._replace(first_total=totals[0], second_total=totals[1])


def order(*matches, ranked=(1, 2, 3, 4)):
    return [(one.seed, one.tie_break) for one in ranking.table(matches, ranked) if one.place]


@pytest.mark.parametrize("sides", range(2, 33))
def test_everybody_meets_everybody_once_and_rests_at_most_once(sides):
    rounds = fixtures.pairings(sides, legs=1)

    met = sorted(tuple(sorted(pair)) for pairs in rounds for pair in pairs)
    assert met == list(combinations(range(1, sides + 1), 2))
    assert len(rounds) == sides - 1 + sides % 2
    for pairs in rounds:
        assert len({seed for pair in pairs for seed in pair}) == 2 * len(pairs) == sides // 2 * 2
    assert (1, 2) in rounds[-1]


def test_a_second_leg_repeats_the_first_with_the_seats_swapped():
    rounds = fixtures.pairings(5, legs=2)

    assert rounds[5:] == [[pair[::-1] for pair in pairs] for pairs in rounds[:5]]
    assert set(Counter(first for pairs in rounds for first, _ in pairs).values()) == {4}


def test_a_season_has_so_many_rounds_on_each_night():
    weekly = terms(days_between_nights=7, rounds_per_night=2)

    nights = [fixtures.round_ms(weekly, number) for number in range(1, 6)]

    assert nights == [at(f"2026-03-{day} 21:00") for day in ("06", "06", "13", "13", "20")]
    assert fixtures.round_ms(terms(), 5) == FRIDAY


@pytest.mark.parametrize(
    ("now", "moved_to"),
    [("03-13 21:40", "03-20"), ("03-20 20:00", "03-20"), ("03-20 20:50", "03-27")],
)
def test_a_postponed_round_gets_the_next_night_that_its_players_can_be_warned_of(now, moved_to):
    weekly = terms(days_between_nights=7)

    lost = fixtures.nights_lost(weekly, 2, at(f"2026-{now}"))

    assert fixtures.round_ms(weekly, 2, lost) == at(f"2026-{moved_to} 21:00")


def test_a_win_is_three_points_a_loss_one_and_an_absence_none():
    nobody_came = Match("league", 1, 0, 2, 3, decided_by="no_show")
    void = fixtures.voided(beats(3, 1))

    table = ranking.table([beats(1, 2), beats(1, 3, by="forfeit"), nobody_came, void], {1, 2, 3})

    assert [(one.points, one.won, one.lost, one.missed, one.difference) for one in table] == [
        (6, 2, 0, 0, 20),
        (1, 0, 1, 1, -20),
        (0, 0, 0, 2, 0),
    ]


def test_a_tie_goes_to_the_match_between_the_two_before_the_difference():
    assert order(
        beats(2, 1, (101, 100)), beats(1, 3, (150, 0)), beats(1, 4),
        beats(2, 4), beats(3, 2), beats(4, 3),
    ) == [(2, "head_to_head"), (1, None), (4, "head_to_head"), (3, None)]  # fmt: skip


def test_three_who_beat_each_other_go_by_difference_then_by_score_then_by_seed():
    by_difference = beats(1, 2, (101, 99)), beats(2, 3, (101, 91)), beats(3, 1, (101, 51))
    assert order(*by_difference) == [(3, "difference"), (2, "difference"), (1, None)]

    by_score = beats(1, 2, (101, 91)), beats(2, 3, (111, 101)), beats(3, 1, (121, 111))
    assert order(*by_score) == [(3, "scored"), (1, "scored"), (2, None)]

    assert order(beats(3, 2), beats(2, 1), beats(1, 3)) == [(1, "seed"), (2, "seed"), (3, None)]


def test_a_side_that_has_gone_has_no_place_and_its_results_stand():
    table = ranking.table([beats(1, 2), beats(1, 3), beats(3, 2)], ranked={2, 3})

    assert [(one.seed, one.place, one.points) for one in table] == [
        (3, 1, 4),
        (2, 2, 2),
        (1, None, 6),
    ]


def test_the_defaults_are_one_leg_and_32_sides():
    evening, season = terms(), terms(players=4, days_between_nights=7)

    assert (evening.legs, evening.max_entrants, evening.check_in_at_ms) == (1, 32, FRIDAY - 900_000)
    assert (season.rounds_per_night, season.max_entrants, season.min_entrants) == (1, 64, 4)
    assert not season.HasField("check_in_at_ms")


@pytest.mark.parametrize(
    ("field", "given"),
    [
        ("legs", {"legs": 3}),
        ("legs", {"legs": 1, "format": "knockout"}),
        ("days_between_nights", {"days_between_nights": 0}),
        ("days_between_nights", {"days_between_nights": 32}),
        ("rounds_per_night", {"rounds_per_night": 2}),
        ("check_in_at_ms", {"days_between_nights": 7, "check_in_at_ms": FRIDAY - 1}),
        ("ends_at_ms", {"ends_at_ms": FRIDAY + 1}),
        ("max_entrants", {"max_entrants": 33}),
    ],
)
def test_terms_that_make_no_sense_are_refused_by_name(field, given):
    with pytest.raises(Invalid, match=field):
        terms(**given)
