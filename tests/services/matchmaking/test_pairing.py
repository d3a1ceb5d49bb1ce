from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pisti_matchmaking.queue.rules.pairing import Pool, Ticket, pair, seats_of
from pisti_matchmaking.settings import MatchmakingSettings

TEKLI, ESLI = Pool(2, "classic"), Pool(4, "classic")
DEFAULTS = MatchmakingSettings()


def tickets(*ratings):
    return [
        Ticket(rating, 0, name, False) for name, rating in zip("abcdefg", ratings, strict=False)
    ]


def names(pool, waiting, at_seconds, rules=DEFAULTS):
    groups = pair(pool, waiting, round(at_seconds * 1000), rules)
    return ["".join(sorted(ticket.account_id for ticket in group)) for group in groups]


def test_equal_ratings_pair_at_once_even_with_no_window():
    assert names(TEKLI, tickets(31, 31), 0, MatchmakingSettings(rating_window=0)) == ["ab"]


@pytest.mark.parametrize(("gap", "seconds"), [(6, 1), (15, 4), (1000, 5)])
def test_the_window_widens_with_the_wait(gap, seconds):
    waiting = tickets(25, 25 + gap)
    assert (names(TEKLI, waiting, seconds - 0.01), names(TEKLI, waiting, seconds)) == ([], ["ab"])


def test_the_closest_ratings_meet():
    assert names(TEKLI, tickets(10, 40, 12, 39), 5) == ["ac", "bd"]


def test_among_equals_the_last_to_come_is_left_waiting():
    waiting = [Ticket(25, since_ms, name, False) for since_ms, name in enumerate("cba")]
    assert names(TEKLI, waiting, 1) == ["bc"]


def test_a_person_of_any_rating_is_preferred_to_a_bot():
    assert names(TEKLI, tickets(0, 90), 1, MatchmakingSettings(bot_fill_seconds=1)) == ["ab"]


def test_those_who_accept_bots_share_a_table_and_leave_the_rest_waiting():
    waiting = [*tickets(5, 50), Ticket(25, 0, "z", people_only=True)]
    assert (names(ESLI, waiting, 5.9), names(ESLI, waiting, 6)) == ([], ["ab"])


@settings(derandomize=True, deadline=None)
@given(
    st.sampled_from([TEKLI, ESLI, Pool(4, "cafe")]),
    st.lists(st.tuples(st.floats(-50, 100), st.integers(0, 9000), st.booleans()), max_size=30),
    st.sampled_from([0, 2, 6]),
)
def test_nobody_waits_past_the_limit_or_gets_a_bot_while_enough_people_wait(pool, drawn, fill):
    waiting = [Ticket(rating, at, str(n), only) for n, (rating, at, only) in enumerate(drawn)]

    groups = pair(pool, waiting, 9000, MatchmakingSettings(bot_fill_seconds=fill))

    seated = [ticket for group in groups for ticket in group]
    left = set(waiting) - set(seated)
    assert len(seated) == len(set(seated))
    assert len(left) < pool.players or all(ticket.since_ms > 4000 for ticket in left)
    for group in groups:
        if len(group) != pool.players:
            assert 0 < len(group) + len(left) < pool.players
            assert pool.rules != "cafe"
            assert not any(ticket.people_only for ticket in group)


def kept_apart(*pairs):
    return {
        name: {other for both in pairs if name in both for other in both} - {name}
        for both in pairs
        for name in both
    }


def test_those_kept_apart_meet_the_next_closest():
    groups = pair(TEKLI, tickets(10, 11, 30, 32), 5000, DEFAULTS, kept_apart("ab"))
    assert [[one.account_id for one in group] for group in groups] == [["a", "c"], ["b", "d"]]


def test_a_stranger_is_found_beyond_any_number_of_friends():
    friends = [Ticket(25, n, f"friend {n}", False) for n in range(100)]
    strangers = [Ticket(80 + n, 0, f"stranger {n}", False) for n in range(3)]
    names = [ticket.account_id for ticket in friends]
    apart = {name: set(names) - {name} for name in names}

    assert pair(ESLI, friends + strangers, 5500, DEFAULTS, apart) == [[friends[0], *strangers]]


@settings(derandomize=True, deadline=None)
@given(
    st.sampled_from([TEKLI, ESLI, Pool(4, "cafe")]),
    st.lists(st.tuples(st.floats(-50, 100), st.booleans()), max_size=10),
    st.sets(st.sampled_from(list(combinations("0123456789", 2))), max_size=25),
)
def test_none_kept_apart_meet_and_none_wait_or_get_bots_who_could_fill_a_table(pool, drawn, pairs):
    waiting = [Ticket(rating, 0, str(n), only) for n, (rating, only) in enumerate(drawn)]

    def may_meet(group):
        return pairs.isdisjoint(combinations(sorted(one.account_id for one in group), 2))

    groups = pair(pool, waiting, 9000, DEFAULTS, kept_apart(*pairs))

    seated = [ticket for group in groups for ticket in group]
    among_people = {ticket for group in groups if len(group) == pool.players for ticket in group}
    assert len(seated) == len(set(seated))
    assert all(map(may_meet, groups))
    assert not any(map(may_meet, combinations(set(waiting) - among_people, pool.players)))
    assert pool.rules == "cafe" or all(one.people_only for one in set(waiting) - set(seated))


def test_in_esli_the_strongest_partners_the_weakest_in_seats_drawn_by_lot():
    seatings = {tuple(seats_of(tickets(10, 20, 30, 45), 4, Random(seed))) for seed in range(200)}

    assert {frozenset(seats[::2]) for seats in seatings} == {frozenset("ad"), frozenset("bc")}
    assert len(seatings) == 8


def test_a_bot_can_have_any_seat():
    seats = {seats_of(tickets(30, 31, 32), 4, Random(seed)).index("") for seed in range(50)}
    assert seats == {0, 1, 2, 3}
