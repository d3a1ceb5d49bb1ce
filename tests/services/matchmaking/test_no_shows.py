"""Nobody loses a stake at a table that they never came to."""

import pytest

from pisti_wallet.api import WalletApi
from tests.services.matchmaking.scenes import chips, formed, members, whereabouts

KAHVEHANE = {"rules": "cafe", "lounge": "kahvehane"}


async def seat_all(system, people, players=2, **choices):
    for person in people:
        await person.queue(players, **choices)
        await system.advance(0.001)
    await system.settle()
    return max(spec.table_id for spec in await formed(system))


async def test_the_stakes_go_back_and_whoever_came_keeps_their_place(system_on_either):
    system = system_on_either
    came, absent = people = await members(system, 2)
    await seat_all(system, people, **KAHVEHANE)
    await came.seated_at()
    await came.send_seed()
    assert await chips(absent) == (9_500, 500)

    await system.advance(11)

    state = await came.state()
    assert (state["status"], state["result"]["void_reason"]) == ("void", "no_show")
    assert (state["result"]["no_shows"], state.get("hand") or []) == ([1 - state["seat"]], [])
    assert [await chips(person) for person in people] == [(10_000, 0)] * 2
    assert (await whereabouts(came))["ticket"]["waited_ms"] >= 11_000
    told = await whereabouts(absent)
    assert (told["ticket"], told["table_id"], told["dropped"]["code"]) == (None, None, "no_show")
    assert await system.faults() == []


async def test_those_who_came_are_seated_with_the_next_player(system):
    *came, absent, next_one = await members(system, 5)
    first = await seat_all(system, [absent, *came], 4, **KAHVEHANE)
    for person in came:
        await person.seated_at()
    await system.advance(13)

    second = await seat_all(system, [next_one], 4, **KAHVEHANE)

    assert [await person.seated_at() for person in came] == [second] * 3 != [first] * 3


async def test_a_lone_player_who_has_gone_loses_nothing_to_a_bot(system):
    [gone] = await members(system, 1)
    await gone.queue(lounge="kahvehane")

    await system.advance(120)

    assert len(await formed(system)) == 1
    assert await chips(gone) == (10_000, 0)
    assert (await whereabouts(gone))["dropped"]["code"] == "no_show"


async def test_quick_play_is_not_dealt_either_and_costs_no_wait(start_system):
    system = await start_system(early_leave_wait_seconds=600)
    absent, came = await members(system, 2)
    for _ in range(4):
        await seat_all(system, [absent, came], rules="cafe")
        await system.advance(11)
        await came.delete("/v1/queue")

    assert (await whereabouts(absent))["dropped"]["code"] == "no_show"
    assert (await absent.queue(rules="cafe"))["ticket"]


async def test_one_who_comes_late_is_dealt_and_has_time_for_a_seed(system):
    prompt, late = people = await members(system, 2)
    await seat_all(system, people, **KAHVEHANE)
    await prompt.seated_at()
    await prompt.send_seed()
    await system.advance(9)

    await late.seated_at()
    await system.advance(4)
    await late.send_seed()

    assert len((await late.state())["hand"]) == 4


async def test_a_restart_gives_everybody_the_whole_wait_again(system):
    people = await members(system, 2)
    table_id = await seat_all(system, people, **KAHVEHANE)
    await system.advance(9)

    await system.restart(down_seconds=180)
    await system.advance(9)

    assert [await person.seated_at() for person in people] == [table_id] * 2


@pytest.mark.parametrize(("seconds", "status"), [(9, 200), (11, 503)])
async def test_a_request_that_waited_too_long_gives_no_ticket(
    system, monkeypatch, deadline_clock, seconds, status
):
    [person], answer = await members(system, 1), WalletApi.get_balance

    async def slowly(wallet, request):
        balance = await answer(wallet, request)
        deadline_clock.pass_seconds(seconds)
        return balance

    monkeypatch.setattr(WalletApi, "get_balance", slowly)
    joined = await person.call("POST", "/v1/queue", {"players": 2, **KAHVEHANE})

    assert joined.status == status
    assert bool((await whereabouts(person))["ticket"]) == (status == 200)


async def test_looking_at_a_room_is_not_coming_to_a_table(system):
    code, _ = await system.room(people=1)
    came, absent = people = await members(system, 2)
    await seat_all(system, people, **KAHVEHANE)
    await came.seated_at()

    await absent.get(f"/v1/rooms/{code}")
    await system.advance(11)

    assert (await whereabouts(absent))["dropped"]["code"] == "no_show"
