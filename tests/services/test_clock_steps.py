"""Setting the machine's date and time changes no wait, in any service."""

import pytest

from pisti_platform.clock_steps import ClockSteps
from tests.services.matchmaking.scenes import chips, members, queue_all
from tests.support.players import on_turn, until
from tests.support.tampering import tamper

HOUR = 3600

either_way = pytest.mark.parametrize("step", [-HOUR, HOUR])


@either_way
async def test_a_turn_has_the_time_that_was_left(system, step):
    player, other = await on_turn(await system.table())
    await player.connect(), await other.connect()
    await system.advance(5)

    system.clock.step(step)
    await system.advance(14)

    state = await player.state()
    assert (state["plays"], state["clock"]["deadline_ms"] - state["clock"]["now_ms"]) == ([], 1000)
    await system.advance(1)
    assert len((await player.state())["plays"]) == 1
    assert await system.faults() == []


@either_way
async def test_a_bot_plays_on(start_system, step):
    system = await start_system(pace=1)
    player = await (await system.guest()).practice()
    await player.connect()
    while (state := await player.state())["turn"] != state["seat"]:
        await system.advance(1)
    await player.play()

    system.clock.step(step)
    await system.advance(10)

    assert len((await player.state())["plays"]) == len(state["plays"]) + 2


@either_way
async def test_a_ticket_keeps_its_wait_and_gets_its_bot_on_time(system_on_either, step):
    system = system_on_either
    player = await system.guest()
    await player.queue()
    await system.advance(2)

    system.clock.step(step)
    await system.advance(3)

    assert (await player.get("/v1/queue"))["ticket"]["waited_ms"] == 5000
    await system.advance(1.5)
    assert await player.seated_at()


@pytest.mark.parametrize("resting_until_ms", ["NULL", "since_ms + 1000"])
async def test_a_step_back_while_the_service_is_down_holds_up_no_ticket(system, resting_until_ms):
    player = await system.guest()
    await player.queue()
    await system.stop()
    tamper(system, "matchmaking", f"UPDATE claims SET resting_until_ms = {resting_until_ms}")

    system.clock.step(-HOUR)
    await system.start()
    await system.advance(15)

    assert await player.seated_at()


async def test_a_rest_that_began_before_an_unnoticed_step_back_ends_like_any_other(system):
    player = await system.guest()
    await player.queue()
    await system.stop()
    tamper(system, "matchmaking", f"UPDATE claims SET resting_until_ms = since_ms + {HOUR * 1000}")

    await system.start()
    for _ in range(4):
        assert (await player.get("/v1/queue"))["ticket"]
        await system.advance(10)

    assert await player.seated_at()


async def test_a_step_forward_closes_no_room(system):
    code, [host, _] = await system.room()

    system.clock.step(HOUR)
    await system.advance(10)

    assert (await host.get("/v1/queue"))["room_code"] == code


async def test_a_step_back_silences_nobody(system):
    player, _ = await system.table()
    for _ in range(3):
        await player.post("chat", text="İyi oyunlar")

    system.clock.step(-HOUR)
    await system.advance(31)

    assert (await player.call("POST", "chat", {"text": "İyi oyunlar"})).status < 300


@either_way
async def test_a_staked_match_is_seated_and_settled(start_system, step):
    system = await start_system(turn_seconds=0)
    people = await members(system, 2)
    system.clock.step(step)

    await queue_all(system, people, lounge="kahvehane")
    for person in people:
        await until(person.seated_at)
        await person.send_seed()
    await system.settle()

    assert sorted([await chips(person) for person in people]) == [(9_500, 0), (10_450, 0)]


async def test_a_step_forward_is_doubted_only_for_a_while(system):
    clock = system.clock
    steps = ClockSteps(clock, doubt_ms=120_000)

    clock.step(HOUR)
    assert clock.now_ms() - steps.earliest_now_ms() == HOUR * 1000

    await system.jump(121)
    assert steps.earliest_now_ms() == clock.now_ms()
