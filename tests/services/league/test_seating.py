"""A bracket's matches get their tables by event, however late and in whatever order."""

import pytest

from pisti_contracts import table_pb2 as tb
from pisti_contracts.interfaces import MatchmakingService
from pisti_contracts.matchmaking_pb2 import SeatTournamentMatchRequest
from pisti_contracts.tournaments_pb2 import TournamentMatchRequested
from tests.services.league.cups import SELF_PLAYING, knockout, winners_of_round
from tests.services.league.scenes import ban, guests, prizes, publish, published, tamper
from tests.services.league.usher import drawn

STATE = ("status", "winner", "decided_by")
WAITING = [("seating", None, None)]


async def test_a_result_that_overtakes_the_answer_decides_the_match_once(system_on_either):
    system = system_on_either
    (ada, _), cup, usher = await drawn(system, 2)
    [request] = await usher.requests()
    closed = usher.result(request, winner=1)

    await publish(system, closed)
    assert await cup.matches(ada, *STATE) == WAITING
    for _ in range(2):
        await usher.answer(request, closed)

    assert await cup.matches(ada, *STATE) == [("decided", 2, "cards")]
    assert await prizes(system) == [(cup.id, 200), (cup.id, 500)]


async def test_an_outage_of_matchmaking_puts_nobody_out_and_gives_one_table(start_system):
    system = await start_system(tournament_no_show_seconds=20, **SELF_PLAYING)
    people, cup = await guests(system, 2), await knockout(system)
    system.databases["matchmaking"].is_down = True
    await cup.draw(*people)
    for _ in range(2):
        await system.jump(200)
    assert await cup.matches(people[0], *STATE) == WAITING

    system.databases["matchmaking"].is_down = False
    await system.jump(100)
    await system.advance(5)
    [winner] = await winners_of_round(system, people)

    assert await cup.entries("place", winner) == [1]
    assert len(await published(system, tb.TableClosed)) == 1


@pytest.mark.parametrize("refusal", [None, "key_reused"])
async def test_a_request_with_no_good_answer_is_repeated_ever_more_rarely(system, logged, refusal):
    (ada, _), cup, usher = await drawn(system, 2)

    for _ in range(16):
        if refusal:
            await usher.answer(await usher.request_for(ada), refusal=refusal)
        await system.jump(60)

    requests = await usher.requests()
    minutes = [(one.asked_at_ms - requests[0].asked_at_ms) // 60_000 for one in requests]
    assert (minutes, len({one.key for one in requests})) == ([0, 1, 3, 7, 15], 1)
    assert await cup.matches(ada, *STATE) == WAITING
    errors = {entry["reason"] for entry in logged if entry["log_level"] == "error"}
    logged.clear()
    assert errors == {refusal} - {None}


async def keep_busy(usher, person, seconds):
    """Answers at once that the person is at another table."""
    for _ in range(seconds // 5):
        await usher.answer(await usher.request_for(person), busy=[person])
        await usher.system.jump(5)


async def test_a_busy_player_is_given_the_whole_wait_and_few_requests_are_made(system):
    (ada, _), cup, usher = await drawn(system, 2)

    await keep_busy(usher, ada, 300)
    assert await cup.matches(ada, *STATE) == WAITING
    await keep_busy(usher, ada, 5)

    assert await cup.matches(ada, *STATE) == [("decided", 2, "no_show")]
    assert len(await usher.requests()) <= 20


async def test_an_outage_of_the_bus_starts_the_wait_for_a_busy_player_again(start_system):
    system = await start_system(tournament_no_show_seconds=20)
    (ada, _), cup, usher = await drawn(system, 2)
    await keep_busy(usher, ada, 15)

    # The league itself stays up, and its repeat is answered at once.
    for _ in range(4):
        await system.jump(15)
    await keep_busy(usher, ada, 15)
    assert await cup.matches(ada, *STATE) == WAITING
    await keep_busy(usher, ada, 15)

    assert await cup.matches(ada, *STATE) == [("decided", 2, "no_show")]


async def test_nobody_forfeits_on_an_old_answer_while_a_repeat_may_still_seat_them(start_system):
    system = await start_system(tournament_no_show_seconds=0)
    (ada, _), cup, usher = await drawn(system, 2)
    await system.jump(60)
    first, repeat = await usher.requests()

    await usher.answer(first, busy=[ada])
    await usher.answer(repeat, usher.result(repeat))

    assert await cup.matches(ada, "status") == [("playing",)]


async def test_a_ban_decides_nothing_until_the_request_on_its_way_is_answered(system):
    (ada, can), cup, usher = await drawn(system, 2)
    await ban(system, ada)
    await system.jump(60)
    assert await cup.matches(can, *STATE) == WAITING

    await usher.answer(await usher.request_for(ada))
    await system.jump(60)

    assert await cup.matches(can, *STATE) == [("decided", 2, "forfeit")]


async def test_an_answer_does_not_revive_a_cancelled_knockout(system):
    (ada, _), cup, usher = await drawn(system, 2)
    [request] = await usher.requests()
    await cup.cancel()

    await usher.answer(request, busy=[ada])
    await system.jump(600)

    assert await usher.requests() == [request]


async def test_a_table_that_does_not_open_is_tried_five_times_and_then_the_seed_decides(system):
    people, cup, usher = await drawn(system, 2)

    for _ in range(5):
        await usher.play(people[0], void=tb.VOID_REASON_NOT_OPENED)

    assert len({one.key for one in await usher.requests()}) == 5
    assert await cup.matches(people[0], *STATE) == [("decided", 1, "seed")]
    assert await cup.entries("place", *people) == [1, 2]


async def test_a_match_that_the_first_release_seated_and_never_noted_gets_no_second_table(
    start_system,
):
    system = await start_system(**SELF_PLAYING)
    people, cup, _ = await drawn(system, 2)
    await tamper(system, "UPDATE bracket_matches SET asked_at_ms = NULL, unanswered = 0")
    await system.client(MatchmakingService).seat_tournament_match(
        SeatTournamentMatchRequest(
            key=f"{cup.id}/1/0/1",
            tournament_id=cup.id,
            rules="classic",
            account_ids=[one.account_id for one in people],
        )
    )
    [winner] = await winners_of_round(system, people)

    await system.restart(down_seconds=60)
    await system.advance(5)

    assert len(await published(system, TournamentMatchRequested)) == 2
    assert await cup.entries("place", winner) == [1]
    assert len(await published(system, tb.TableClosed)) == 1
