from hypothesis import given
from hypothesis import strategies as st

from pisti_contracts import table_pb2 as tb
from pisti_league.tournaments.rules import bracket
from pisti_league.tournaments.rules.bracket import DecidedBy, Match
from pisti_league.tournaments.rules.entrant import Entrant


def played(round_number, first, second, totals):
    winner = first if totals[0] > totals[1] else second
    return Match("cup", round_number, 0, first, second)._replace(
        winner=winner, decided_by=DecidedBy.CARDS, first_total=totals[0], second_total=totals[1]
    )


def outcome(*left, winner=0, void=None):
    seats = [tb.SeatOutcome(left=seat in left) for seat in range(4)]
    return tb.Outcome(void_reason=void, winner=winner, totals=[101, 50], seats=seats)


@given(st.integers(2, 1024))
def test_every_team_is_drawn_once_the_best_have_the_byes_and_the_top_two_meet_last(teams):
    matches = bracket.empty_matches("cup", teams)
    first_round = [match for match in matches if match.round == 1]
    drawn = [seed for match in first_round for seed in match.seeds]
    byes = sorted(match.first_seed for match in first_round if not match.second_seed)

    assert sorted(drawn) == list(range(1, teams + 1))
    assert byes == list(range(1, 2 * len(first_round) - teams + 1))
    assert len(matches) == 2 * len(first_round) - 1
    if teams > 2:
        halves = {seed: 2 * m.slot // len(first_round) for m in first_round for seed in m.seeds}
        assert (halves[1], halves[2]) == (0, 1)


def test_chosen_pairs_stay_and_of_the_rest_the_strongest_gets_the_weakest():
    strength = {"a": 20, "b": 40, "c": 21, "d": 10, "e": 30, "f": 25, "g": 99}
    partners = {"a": "c", "c": "a", "b": "absent"}
    present = [
        Entrant("cup", one, n, 0, 0, partner_id=partners.get(one)) for n, one in enumerate(strength)
    ]

    teams = bracket.seeded_teams(present, strength, pairs=True)

    assert ["".join(one.account_id for one in team) for team in teams] == ["ef", "bd", "ac"]


def test_of_two_out_in_one_round_the_narrower_defeat_is_ahead_and_then_the_better_seed():
    final = played(2, 1, 2, (60, 101))
    narrower = [played(1, 1, 4, (101, 99)), played(1, 2, 3, (101, 20)), final]
    level = [played(1, 1, 4, (101, 90)), played(1, 2, 3, (111, 100)), final]

    assert bracket.places(narrower) == {2: 1, 1: 2, 4: 3, 3: 4}
    assert bracket.places(level) == {2: 1, 1: 2, 3: 3, 4: 4}


def test_a_pair_goes_through_while_one_of_them_stays_but_never_by_bots_alone():
    match = Match("cup", 1, 0, 1, 2)
    ways = [outcome(0), outcome(0, 2), outcome(0, 1, 2, 3)]
    ways.append(outcome(0, void=tb.VOID_REASON_LEFT_EARLY))

    judged = [bracket.judged(match, one) for one in ways]

    assert [(one.winner, one.decided_by) for one in judged] == [
        (1, "cards"),
        (2, "forfeit"),
        (None, "forfeit"),
        (2, "forfeit"),
    ]


def test_who_played_on_against_a_leavers_bot_keeps_their_place_after_forfeiting_the_final():
    stayed = bracket.judged(Match("cup", 1, 0, 1, 4), outcome(1, 3))
    final = bracket.judged(Match("cup", 2, 0, 1, 2), outcome(0, 2))

    assert bracket.places([stayed, played(1, 2, 3, (101, 20)), final]) == {2: 1, 1: 2, 3: 3}
