"""Practice waits for its player, sleeps on disk meanwhile, and is void if they never come back."""

import pytest

from pisti_contracts import table_pb2 as pb
from pisti_matchlog import practice
from pisti_table_link.interface import Tables
from tests.services.table.feed import published, spec_for

DAY = 86_400


async def at_own_turn(system, players=2):
    player = await (await system.guest()).practice(players, level="easy")
    await player.play_on(plays=2)
    await system.settle()
    return player, await seen_by(player)


async def seen_by(player):
    state = await player.state()
    del state["clock"]["now_ms"]
    return state


def in_memory(system):
    return system.metric("pisti_tables_in_memory")


async def pass_days(system, days):
    await system.restart(down_seconds=days * DAY)
    await system.advance(60)


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("is_connected", [False, True])
async def test_practice_has_no_turn_clock_and_no_lost_seat(system, players, is_connected):
    player, before = await at_own_turn(system, players)
    if is_connected:
        await player.connect()

    await system.advance(120)

    assert (before["turn"], before["clock"]["deadline_ms"]) == (0, None)
    assert await seen_by(player) == before
    assert await player.seated_at() == before["table_id"]


async def test_a_practice_left_alone_sleeps_through_a_restart_and_can_be_finished(system_on_either):
    system = system_on_either
    player, before = await at_own_turn(system)
    await (await player.connect()).close()

    await system.advance(31)
    assert in_memory(system) == 0
    await pass_days(system, 6)
    assert in_memory(system) == 0

    assert await seen_by(player) == before
    assert (await player.play_on())["status"] == "finished"
    await pass_days(system, 2)
    assert (await player.state())["status"] == "finished"
    assert await system.faults() == []


async def test_after_seven_days_a_practice_is_void_and_costs_nothing(system_on_either):
    system = system_on_either
    player, _ = await at_own_turn(system)

    await pass_days(system, 7)

    [closed] = await published(system, pb.TableClosed, pb.SeatVacated, pb.MatchSealed)
    assert closed.outcome.void_reason == pb.VOID_REASON_PRACTICE_EXPIRED
    assert (await player.state())["result"]["void_reason"] == "practice_expired"
    assert (await player.get("/v1/standing"))["statistics"]["played"] == 0
    assert await player.seated_at() is None
    [notice] = (await player.get("/v1/me/notices"))["notices"]
    assert (notice["kind"], notice["reason"]) == ("table_void", "practice_expired")
    assert await system.faults() == []


async def test_a_practice_waits_as_long_as_its_player_was_told(start_system):
    system = await start_system(practice_kept_days=2)
    _, state = await at_own_turn(system)

    await system.restart(down_seconds=2 * DAY, practice_kept_days=30)
    await system.advance(60)

    assert state["clock"]["kept_days"] == 2
    assert len(await published(system, pb.TableClosed)) == 1


async def test_each_card_gives_a_practice_seven_more_days(system):
    player, _ = await at_own_turn(system)
    await pass_days(system, 6)
    await player.play_on(plays=1)

    await pass_days(system, 6)
    assert await published(system, pb.TableClosed) == []

    await pass_days(system, 1)
    assert len(await published(system, pb.TableClosed)) == 1


async def test_a_player_may_end_a_practice_at_no_cost_and_queue_at_once(system):
    player, _ = await at_own_turn(system)

    await player.post("end-practice")
    await player.post("end-practice")

    assert (await player.state())["result"]["void_reason"] == "practice_ended"
    await player.queue(people_only=True)
    await system.settle()
    assert (await player.get("/v1/standing"))["statistics"]["played"] == 0
    assert (await player.get("/v1/me/notices"))["notices"] == []
    assert await system.faults() == []


async def test_only_an_unfinished_practice_can_be_ended_at_no_cost(system):
    in_room, _ = await system.table()
    leaver = await (await system.guest()).practice(level="easy")
    await leaver.post("leave")

    assert await in_room.refused("end-practice") == (409, "not_practice")
    assert await leaver.refused("end-practice") == (409, "match_over")


async def test_a_knock_out_match_against_bots_does_not_wait(system):
    player = await system.guest()
    spec = spec_for(system, player)
    spec.mode = pb.MODE_TOURNAMENT
    await system.client(Tables).open(pb.OpenRequest(spec=spec))

    await system.advance(46)

    assert (await player.state())["left_because"] == "absent"


async def test_a_turn_that_an_earlier_release_gave_a_deadline_waits_too(system, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(practice, "has_clock", lambda *_: True)
        player, before = await at_own_turn(system)
    assert before["clock"]["deadline_ms"]

    await system.restart()
    await system.advance(120)

    after = await player.state()
    assert (after["plays"], after["clock"]["deadline_ms"]) == (before["plays"], None)
    assert await system.faults() == []
