"""Round robins, in one evening and as a season. Every test ends in the league's audit."""

import pytest

from pisti_contracts import table_pb2 as tb
from pisti_contracts.protection_pb2 import StakingRestricted
from tests.servers import slow_on_postgres
from tests.services.league import cups
from tests.services.league.cups import BREAK_SECONDS, SELF_PLAYING
from tests.services.league.scenes import (
    at,
    ban,
    delete,
    guests,
    jump_to,
    league_faults,
    lift,
    prizes,
    publish,
    tamper,
    void,
)
from tests.services.league.test_maintenance import begin, end, news
from tests.services.league.usher import Usher

WEEKLY = {"days_between_nights": 7}
NIGHTS = [f"2026-03-{day} 13:00" for day in ("04", "11", "18", "25")]


async def drawn(system, count, **terms):
    """The first round has been asked for. Seeds follow the order of `people`.

    Three sides play 2 v 3, 1 v 3 and 1 v 2. Of four, seed 1 meets 4, 3 and 2.
    """
    people = await guests(system, count)
    cup, usher = await cups.create(system, format="round_robin", **terms), Usher(system, people)
    await cup.draw(*people)
    await system.jump(BREAK_SECONDS)
    return people, cup, usher


async def wins(usher, person, **how):
    """Plays the person's match, and gives its table."""
    request = await usher.request_for(person)
    closed = usher.result(request, winner=usher.seats(request).index(person) % 2, **how)
    await usher.answer(request, closed)
    await publish(usher.system, closed)
    await usher.system.jump(BREAK_SECONDS)
    return closed


async def cross_table(cup, person):
    return await person.get(f"{cup.path}/cross-table")


async def standing(cup, person):
    sides = (await cross_table(cup, person))["sides"]
    return [(one["seed"], one["place"], one["points"]) for one in sides]


async def round_starts(cup, person):
    return [one["starts_at_ms"] for one in (await cross_table(cup, person))["rounds"]]


async def matches_asked_for(usher):
    return len({request.key for request in await usher.requests()})


async def come_to(system, night):
    await jump_to(system, night.replace("13:00", "12:45"))
    await jump_to(system, night)


@slow_on_postgres
@pytest.mark.lengthy
async def test_three_players_play_an_evening_at_real_tables_across_restarts(
    either_url, start_system
):
    system = await start_system(postgres_url=either_url, **SELF_PLAYING)
    people, cup = await cups.members(system, 3), await cups.create(system, format="round_robin")
    await cup.draw(*people)

    winners = []
    for _ in range(3):
        winners += await cups.winners_of_round(system, people)
        await system.restart()
        await system.jump(BREAK_SECONDS)

    shown = await cross_table(cup, people[0])
    assert sorted(one["bye"] for one in shown["rounds"]) == [1, 2, 3]
    points = {side["seed"]: side["points"] for side in shown["sides"]}
    assert [points[seed] for seed in (1, 2, 3)] == [2 + 2 * winners.count(one) for one in people]
    best_first = [people[side["seed"] - 1] for side in shown["sides"]]
    assert await cup.entries("prize", *best_first) == [500, 200, 100]
    assert await cup.rows(people[0], "place", "played") == [(1, 2), (2, 2), (3, 2)]
    assert (await cup.status(people[0]), await system.faults()) == (("finished", None), [])


async def test_a_round_waits_for_its_last_match_and_is_shown_over_the_line(system):
    (ada, can, eda, _), cup, usher = await drawn(system, 4)
    line = await eda.open_line()
    await line.watch("cross_table", cup.id)

    closed = await wins(usher, ada)
    assert await matches_asked_for(usher) == 2
    assert await cup.entries("next_round", ada, can) == [2, 1]
    await wins(usher, can)

    await system.advance(1)
    await line.drain()
    shown = line.latest("cross_table", cup.id)
    assert shown == await cross_table(cup, eda)
    assert [[one["status"] for one in each["fixtures"]] for each in shown["rounds"]] == [
        ["decided"] * 2,
        ["seating"] * 2,
        ["planned"] * 2,
    ]
    assert (shown["current_round"], shown["rounds"][2]["starts_at_ms"]) == (2, None)
    past = await ada.get(f"/v1/matches/{closed.spec.table_id}")
    assert (past["round_robin_points"], past["knockout"]) == (3, None)
    assert (await ada.get(f"{cup.path}/bracket"))["matches"] == []


async def test_a_season_needs_no_check_in_and_calls_its_players_before_each_night(system):
    people = can, ada, eda = await guests(system, 3)
    cup = await cups.create(system, format="round_robin", **WEEKLY)
    usher = Usher(system, people)
    await cup.enter(*people)
    await come_to(system, NIGHTS[0])
    await system.jump(BREAK_SECONDS)
    assert (await news(ada), await news(can)) == (["starts_soon"], ["bye", "starts_soon"])

    await wins(usher, ada)
    assert await cup.entries("next_round_at_ms", can) == [at(NIGHTS[1])]
    await jump_to(system, "2026-03-11 12:44")
    assert await cup.entries("call", can, eda) == [None, None]
    await jump_to(system, "2026-03-11 12:45")

    calls = await cup.entries("call", can, eda)
    assert [call["starts_at_ms"] for call in calls] == [at(NIGHTS[1])] * 2
    assert await matches_asked_for(usher) == 1
    await jump_to(system, NIGHTS[1])
    assert await matches_asked_for(usher) == 2


async def test_who_misses_a_round_plays_the_next_and_who_never_came_has_no_place(start_system):
    system = await start_system(tournament_no_show_seconds=0)
    (can, ada, eda), cup, usher = await drawn(system, 3)

    await wins(usher, ada, left=(0, 1))
    await usher.answer(await usher.request_for(can), busy=[can])
    assert "match_missed" in await news(can)
    await system.jump(BREAK_SECONDS)
    await wins(usher, can)

    assert await standing(cup, ada) == [(1, 1, 3), (2, 2, 1), (3, None, 3)]
    assert "match_conceded" in await news(eda)
    assert await prizes(system) == [(cup.id, 200), (cup.id, 500)]


async def test_an_announced_absence_spares_the_opponent_the_night(system):
    (can, ada, eda), cup, usher = await drawn(system, 3, **WEEKLY)

    refused = [await one.call("POST", f"{cup.path}/absences", {"round": 1}) for one in (ada, can)]
    assert [one.body["code"] for one in refused] == ["fixture_started", "fixture_not_found"]
    for _ in range(2):
        shown = await can.post(f"{cup.path}/absences", round=2)
    await wins(usher, ada)

    [conceded] = shown["rounds"][1]["fixtures"]
    assert (conceded["winner"], conceded["without_me"]) == (3, True)
    assert await news(eda) == ["bye", "match_conceded"]
    assert await cup.entries("next_round_at_ms", ada, can) == [at(NIGHTS[2])] * 2


async def test_in_esli_a_side_plays_on_while_one_partner_is_there(system):
    people, cup, usher = await drawn(system, 4, players=4, legs=2)
    ada, can, _, cans_partner = usher.seats(first := await usher.request_for(people[0]))
    await can.post(f"{cup.path}/absences", round=2)
    assert "partner_away" in await news(cans_partner)

    # Both of Ada's side and one of Can's leave before the deal.
    closed = usher.result(first, left=(0, 1, 2), void=tb.VOID_REASON_LEFT_EARLY)
    await usher.answer(first, closed)
    await publish(system, closed)
    await system.jump(BREAK_SECONDS)

    assert await standing(cup, ada) == [(2, 1, 3), (1, 2, 0)]
    assert usher.seats(await usher.request_for(ada))[::2] == [None, cans_partner]
    assert await cup.entries("replaced", can, cans_partner) == [True, False]


async def test_withdrawing_gives_up_the_rest_and_undoes_nothing(system):
    (can, ada, eda), cup, usher = await drawn(system, 3, **WEEKLY)
    await wins(usher, ada)

    for _ in range(2):
        entry = (await ada.call("DELETE", f"{cup.path}/entry")).body["entry"]
    assert (entry["status"], entry["withdrawn"]) == ("out", True)
    await come_to(system, NIGHTS[1])
    await wins(usher, eda)

    assert await standing(cup, can) == [(3, 1, 4), (1, 2, 4), (2, None, 3)]
    assert await cup.entries("prize", ada, can, eda) == [0, 200, 500]


async def test_a_ban_costs_only_the_rounds_in_it_and_deletion_all_the_rest(system):
    (ada, can, eda, efe), cup, usher = await drawn(system, 4, **WEEKLY)
    await wins(usher, ada)
    await wins(usher, can)

    await ban(system, ada)
    await come_to(system, NIGHTS[1])
    assert (await standing(cup, can))[-1] == (1, None, 3)
    await lift(system, ada)
    await wins(usher, can)
    await delete(system, efe)
    await come_to(system, NIGHTS[2])
    await wins(usher, ada)

    assert await standing(cup, eda) == [(2, 1, 7), (3, 2, 7), (1, 3, 6), (4, None, 2)]


async def test_a_break_costs_its_nights_and_the_entry_if_it_outlasts_them(system):
    (ada, can, eda, _), cup, usher = await drawn(system, 4, **WEEKLY)
    await wins(usher, ada)
    await wins(usher, can)

    for person, until in ((ada, "2026-03-12 00:00"), (can, "2026-09-04 00:00")):
        away = StakingRestricted(account_id=person.account_id, away_until_ms=at(until))
        await publish(system, away)

    assert await cup.entries("withdrawn", ada, can) == [False, True]
    assert "away" in await news(ada)
    assert "entry_removed" in await news(can)
    assert await standing(cup, eda) == [(1, 1, 6), (3, 2, 4), (4, 3, 4), (2, None, 3)]


async def test_a_void_takes_a_match_back_until_the_places_are_final(system):
    (can, ada, eda), cup, usher = await drawn(system, 3)
    await void(system, await wins(usher, ada))
    assert await standing(cup, ada) == [(1, 1, 0), (2, 2, 0), (3, 3, 0)]
    assert "match_void" in await news(eda)

    await wins(usher, eda)
    await void(system, await wins(usher, can))

    assert await standing(cup, ada) == [(1, 1, 4), (3, 2, 3), (2, 3, 1)]


async def test_a_void_that_overtakes_the_table_scores_for_nobody(system):
    (_, ada, _), cup, usher = await drawn(system, 3)
    closed = usher.result(request := await usher.request_for(ada))

    await void(system, closed)
    await usher.answer(request, closed)

    shown = await cross_table(cup, ada)
    assert (shown["rounds"][0]["fixtures"][0]["decided_by"], shown["current_round"]) == ("void", 2)


async def test_a_night_that_is_lost_to_an_outage_moves_the_season_on(system):
    (ada, can, *_), cup, usher = await drawn(system, 4, **WEEKLY)
    await wins(usher, ada)
    await wins(usher, can)

    await jump_to(system, "2026-03-12 04:00")

    assert (await round_starts(cup, ada))[1:] == [at(NIGHTS[2]), at(NIGHTS[3])]
    assert (await news(ada), await matches_asked_for(usher)) == (["round_postponed"], 2)
    await come_to(system, NIGHTS[2])
    assert await matches_asked_for(usher) == 4


async def test_maintenance_pauses_a_night_and_then_postpones_it(system):
    (ada, can), cup, usher = await drawn(system, 2, legs=2, **WEEKLY)
    await wins(usher, ada)
    await jump_to(system, "2026-03-11 12:00")
    await begin(system)

    await come_to(system, NIGHTS[1])
    assert await cup.entries("paused", ada, can) == [True, True]
    await jump_to(system, "2026-03-11 13:30")
    assert await cup.entries("next_round_at_ms", can) == [at(NIGHTS[2])]
    await jump_to(system, "2026-03-11 20:00")
    await end(system)
    await come_to(system, NIGHTS[2])
    await wins(usher, can)

    assert await cup.status(ada) == ("finished", None)


async def test_long_maintenance_that_ends_in_time_leaves_a_night_as_it_was(system):
    (ada, can), cup, usher = await drawn(system, 2, legs=2, **WEEKLY)
    await wins(usher, ada)
    await begin(system)
    await jump_to(system, "2026-03-11 12:45")
    await system.advance(5)

    await end(system)
    await system.advance(5)

    calls = await cup.entries("call", ada, can)
    assert [call["starts_at_ms"] for call in calls] == [at(NIGHTS[1])] * 2


async def test_a_members_night_is_shown_only_to_those_who_are_invited(system):
    host, stranger = await cups.members(system, 2)
    path = f"/v1/tournaments/{(await host.post('/v1/tournaments'))['tournament_id']}"

    shown = await stranger.call("GET", f"{path}/cross-table")
    absence = await stranger.call("POST", f"{path}/absences", {"round": 1})

    assert [shown.body["code"], absence.body["code"]] == ["tournament_not_found"] * 2
    assert (await host.get(f"{path}/cross-table"))["sides"] == []


async def test_a_cancelled_season_calls_nobody(system):
    (ada, _), cup, usher = await drawn(system, 2, legs=2, **WEEKLY)
    await wins(usher, ada)

    await cup.cancel()
    await come_to(system, NIGHTS[1])

    rounds = (await cross_table(cup, ada))["rounds"]
    assert [one["fixtures"][0]["status"] for one in rounds] == ["decided", "cancelled"]
    assert (await matches_asked_for(usher), await prizes(system)) == (1, [])


async def test_the_audit_finds_a_changed_result_and_a_changed_pairing(system, start_system):
    (_, ada, _), cup, usher = await drawn(system, 3)
    await wins(usher, ada)
    start_system.audited.clear()

    await tamper(system, "UPDATE bracket_matches SET winner = 3 WHERE round = 1")
    [changed_result] = await league_faults(system)
    await tamper(system, "DELETE FROM bracket_matches WHERE round = 3")

    assert changed_result.endswith("round 1, slot 0 does not follow from its table's result")
    assert await league_faults(system) == [
        f"tournament {cup.id}: its matches are not those of its draw"
    ]
