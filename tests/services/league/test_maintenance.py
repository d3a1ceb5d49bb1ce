"""Maintenance delays a knock-out, and puts nobody out."""

import pytest

from pisti_contracts.interfaces import MaintenanceService
from pisti_contracts.maintenance_pb2 import (
    BeginMaintenanceRequest,
    EndMaintenanceRequest,
)
from pisti_league.rebuild import PROJECTIONS
from pisti_platform.inspection import Inspection
from pisti_platform.refusals import Conflict
from tests.services.league.cups import SELF_PLAYING, knockout, winners_of_round
from tests.services.league.scenes import at, guests, jump_to, league_faults
from tests.services.league.usher import drawn
from tests.support.tampering import tamper

PATIENT = {"turn_seconds": 3600, "seat_hold_seconds": 3600}


async def begin(system):
    await system.client(MaintenanceService).begin_maintenance(BeginMaintenanceRequest())
    await system.settle()


async def end(system):
    await system.client(MaintenanceService).end_maintenance(EndMaintenanceRequest())
    await system.settle()


async def news(person):
    notices = (await person.get("/v1/me/notices"))["notices"]
    return [one["reason"] for one in notices if one["kind"] == "tournament_news"]


async def starts_at(cup, person):
    return (await person.get(cup.path))["terms"]["starts_at_ms"]


async def test_a_draw_is_postponed_with_check_in_open_also_over_a_long_stop(system):
    (early, late), cup = await guests(system, 2), await knockout(system)
    await cup.enter(late)
    await cup.open_check_in()
    await cup.enter(early)
    await begin(system)

    await system.restart(down_seconds=3600)
    await system.advance(5)

    assert await starts_at(cup, early) == at("2026-03-04 14:00")
    assert await cup.status(late) == ("check_in", None)
    assert "postponed" in await news(late)
    await jump_to(system, "2026-03-04 13:58")
    await end(system)
    await jump_to(system, "2026-03-04 14:00")
    assert await starts_at(cup, early) == at("2026-03-04 14:03")
    await late.post(f"{cup.path}/check-in")
    await jump_to(system, "2026-03-04 14:03")
    assert await cup.matches(early, "status") == [("playing",)]


async def test_the_order_for_a_postponed_knockout_can_be_repeated(system):
    terms = {"check_in_at_ms": at("2026-03-04 12:45")}
    cup = await knockout(system, **terms)
    await begin(system)
    await cup.start()

    assert (await knockout(system, **terms)).id == cup.id
    for other in ({"prizes": [1]}, {"starts_at_ms": at("2026-03-04 13:10")}):
        with pytest.raises(Conflict, match="another tournament"):
            await knockout(system, **terms, **other)


async def test_the_next_round_waits_and_is_called_five_minutes_after_the_end(start_system):
    system = await start_system(**SELF_PLAYING)
    people, cup = await guests(system, 4), await knockout(system)
    await cup.draw(*people)
    await begin(system)

    finalists = await winners_of_round(system, people)
    await system.jump(3600)

    assert await cup.entries("paused", *finalists) == [True, True]
    assert await cup.entries("call", *finalists) == [None, None]
    assert [await news(one) for one in finalists] == [["paused"]] * 2
    await end(system)
    await system.advance(5)
    [call] = await cup.entries("call", finalists[0])
    assert 295_000 <= call["starts_at_ms"] - system.clock.now_ms() <= 300_000
    await system.jump(300)
    [champion] = await winners_of_round(system, finalists)
    assert await cup.entries("place", champion) == [1]


async def test_the_wait_for_a_player_at_another_table_does_not_run_meanwhile(start_system):
    system = await start_system(**PATIENT)
    people, cup = await guests(system, 2), await knockout(system)
    await jump_to(system, "2026-03-04 12:59:58")
    await cup.enter(*people)
    await people[0].practice()
    await system.advance(20)

    await begin(system)
    await system.advance(320)

    assert await cup.entries("status", *people) == ["playing"] * 2
    assert await cup.entries("paused", *people) == [True] * 2


async def test_nobody_forfeits_while_the_league_has_not_heard_of_it(system):
    people, cup = await guests(system, 2), await knockout(system)
    tamper(system, "matchmaking", "INSERT INTO maintenance VALUES (1, '', '', NULL)")

    await cup.draw(*people)
    for _ in range(30):
        await system.jump(15)

    assert await cup.matches(people[0], "status") == [("seating",)]


async def test_a_table_that_was_given_just_before_is_played(system):
    people, cup, usher = await drawn(system, 2)
    await begin(system)
    await system.advance(5)

    await usher.play(people[0])

    assert (await cup.status(people[0]))[0] == "finished"


@pytest.mark.parametrize("is_drawn", [False, True])
async def test_after_three_hours_it_is_cancelled_since_its_players_have_gone(system, is_drawn):
    if is_drawn:
        people, cup, usher = await drawn(system, 2)
        await begin(system)
        await usher.answer(await usher.request_for(people[0]))
    else:
        people, cup = await guests(system, 2), await knockout(system)
        await begin(system)
        await cup.draw(*people)

    await system.jump(3 * 3600 + 1)

    assert await cup.status(people[0]) == ("cancelled", "maintenance")
    assert "cancelled" in await news(people[0])


async def test_the_copy_is_audited_and_rebuilt(system):
    await begin(system)
    tamper(system, "league", "DELETE FROM maintenance")
    assert len(await league_faults(system)) == 1

    inspection = Inspection(system.databases["league"], system.databases)
    await PROJECTIONS["maintenance"](inspection, lambda *_: None)

    assert await league_faults(system) == []
