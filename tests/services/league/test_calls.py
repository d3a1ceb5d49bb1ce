"""A player is called as soon as their match is known, with times that hold."""

from pisti_contracts.tournaments_pb2 import TournamentCalled
from tests.services.league.cups import START, knockout, leave
from tests.services.league.onlooker import step
from tests.services.league.scenes import at, guests, jump_to, publish, published, tamper
from tests.services.league.usher import drawn

PRACTICE = {"players": 2, "rules": "classic", "target": 101, "level": "easy"}
PATIENT = {"turn_seconds": 3600, "seat_hold_seconds": 3600}


async def busy_at_the_draw(system, count, **terms):
    """The first of them sits at another table."""
    people, cup = await guests(system, count), await knockout(system, **terms)
    await jump_to(system, "2026-03-04 12:59:58")
    await cup.enter(*people)
    await people[0].post("/v1/practice", **PRACTICE)
    await people[0].seated_at()
    async with step(cup, people) as draw:
        await system.advance(2)
    return people, cup, draw


async def test_a_player_at_another_table_is_called_at_the_draw_and_is_out_at_the_time_named(
    start_system,
):
    system = await start_system(**PATIENT)
    people, cup, draw = await busy_at_the_draw(system, 2)
    [call] = draw.calls(people[0])
    assert (call.starts_at_ms, call.until_ms) == (at(START), at("2026-03-04 13:05"))
    waits = [one["waiting_for"] for one in await cup.entries("call", *people)]
    assert waits == [["you"], ["opponent"]]

    async with step(cup, people) as waiting:
        await system.advance(299)
    async with step(cup, people) as too_late:
        await system.advance(1)

    assert (waiting.of(TournamentCalled), waiting.news(*people)) == ([], [[], []])
    assert [(one.key, one.over) for one in too_late.calls(people[0])] == [(call.key, True)]
    assert too_late.news(people[0]) == [["no_show"]]
    assert await cup.entries("out_by", people[0]) == ["no_show"]


async def test_a_player_who_leaves_the_other_table_is_seated_at_once(start_system):
    system = await start_system(**PATIENT)
    people, cup, draw = await busy_at_the_draw(system, 2)
    await system.advance(101)

    async with step(cup, people) as left:
        await leave(system, people[0])

    [call] = left.calls(people[0])
    assert (call.key, call.table_id) == (draw.calls(people[0])[0].key, await people[0].seated_at())
    assert call.until_ms == system.clock.now_ms() + 3_600_000
    assert [one["table_id"] for one in await cup.entries("call", *people)] == [call.table_id] * 2


async def test_a_practice_that_was_left_long_ago_does_not_hold_up_the_match(system):
    people, cup = await guests(system, 2), await knockout(system)
    await people[0].practice()
    await system.advance(60)
    await jump_to(system, "2026-03-04 12:59:58")
    await cup.enter(*people)

    await system.advance(6)

    assert await cup.matches(people[0], "status") == [("playing",)]
    notices = (await people[0].get("/v1/me/notices"))["notices"]
    assert [one["reason"] for one in notices if one["kind"] == "table_void"] == ["practice_expired"]


async def test_a_partner_sees_whom_they_wait_for_and_both_are_told_of_the_bot(start_system):
    system = await start_system(tournament_no_show_seconds=10, **PATIENT)
    people, cup, _ = await busy_at_the_draw(system, 4, players=4)
    waits = [one["waiting_for"] for one in await cup.entries("call", *people)]
    assert waits == [["you"], ["opponent"], ["opponent"], ["partner"]]

    async with step(cup, people) as too_late:
        await system.advance(10)

    assert too_late.news(*people) == [["replaced"], [], [], ["partner_replaced"]]
    assert [too_late.calls(one)[-1].over for one in people] == [True, False, False, False]
    assert await cup.entries("replaced", *people) == [True, False, False, False]


async def test_after_an_outage_the_call_names_the_later_time(start_system):
    system = await start_system(**PATIENT)
    people, cup, _ = await busy_at_the_draw(system, 2)

    async with step(cup, people) as outage:
        await system.restart(down_seconds=400)
        back_ms = system.clock.now_ms()
        await system.advance(10)

    assert [one.until_ms for one in outage.calls(people[0])] == [back_ms + 300_000]


async def test_a_roll_call_is_a_call(system):
    (top, *others), cup, usher = await drawn(system, 3)

    async with step(cup, [top, *others]) as alone:
        await usher.play(others[0], left=[0, 1])

    assert [one.over for one in alone.calls(top)] == [False]
    assert await cup.entries("roll_call", top) == [True]


async def test_nobody_is_called_to_a_table_whose_result_has_come(system):
    _, _, usher = await drawn(system, 2)
    [request] = await usher.requests()
    closed = usher.result(request)

    await publish(system, closed)
    await usher.answer(request, closed)

    calls = await published(system, TournamentCalled)
    assert [(one.table_id, one.over) for one in calls] == [("", False)] * 2 + [("", True)] * 2


async def test_nobody_is_called_to_a_table_that_is_heard_of_minutes_late(system):
    _, _, usher = await drawn(system, 2)
    [request] = await usher.requests()

    await system.jump(300)
    await usher.answer(request, usher.result(request))

    calls = await published(system, TournamentCalled)
    assert (calls[-1].over, any(one.table_id for one in calls)) == (True, False)


async def test_a_match_that_an_earlier_release_seated_is_called_from_when_its_table_was_made(
    start_system,
):
    system = await start_system(**PATIENT)
    people, cup = await guests(system, 2), await knockout(system)
    await cup.draw(*people)
    await tamper(system, "UPDATE bracket_matches SET busy_since_ms = NULL")

    [call] = await cup.entries("call", people[0])

    assert call["table_id"] == await people[0].seated_at()
    assert (call["starts_at_ms"], call["until_ms"]) == (at(START), at("2026-03-04 14:00"))
