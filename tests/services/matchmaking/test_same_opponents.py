import pytest

from pisti_contracts.matchmaking_pb2 import StakesRequested
from tests.services.matchmaking.scenes import (
    SELF_PLAYING,
    chips,
    finish,
    members,
    published,
    queue_all,
    tables_of,
    walk_out,
)

pytestmark = pytest.mark.lengthy

STAKED, UNSTAKED = (500, False), (0, True)


async def terms(person):
    state = await person.state()
    return state["stake"], state["repeat_opponent"]


async def meet(system, people, lounge="kahvehane"):
    await queue_all(system, people, len(people), "cafe", lounge=lounge)
    told = await terms(people[0])
    await walk_out(system, people)
    return told


async def test_the_fourth_match_in_a_day_is_unstaked_however_others_lag(system_on_either, lag):
    system = system_on_either
    people = await members(system, 2)
    for reader in ("matchmaking", "wallet", "league"):
        lag.start(reader, "table")

    told = [await meet(system, order) for order in (people, people[::-1]) * 2]

    assert told == [STAKED, STAKED, STAKED, UNSTAKED]
    assert len(await published(system, StakesRequested)) == 3
    assert await chips(people[0]) == (8500, 1500)
    assert await system.faults() == []


async def test_the_count_is_of_one_pair_over_the_last_24_hours(start_system):
    system = await start_system(same_opponent_matches=1)
    first, second, third = await members(system, 3)
    await meet(system, [first, second])

    assert await meet(system, [first, third]) == STAKED
    await system.jump(86_390)
    assert await meet(system, [first, second]) == UNSTAKED
    await system.jump(10)
    assert await meet(system, [first, second]) == STAKED


async def test_void_matches_quick_play_and_esli_do_not_count(start_system):
    system = await start_system(same_opponent_matches=1)
    people = await members(system, 4)
    await queue_all(system, people[:2], lounge="kahvehane")
    await people[0].post("leave")
    await meet(system, people[:2], lounge=None)

    assert [await meet(system, people) for _ in range(2)] == [STAKED] * 2
    assert await meet(system, people[:2]) == STAKED


async def test_a_rematch_counts_and_is_staked_again_once_the_count_has_fallen(start_system):
    system = await start_system(same_opponent_matches=1, same_opponent_seconds=60, **SELF_PLAYING)
    people = await members(system, 2)
    await queue_all(system, people, lounge="kahvehane")

    async def rematch(after_seconds):
        await finish(system, people)
        await system.jump(after_seconds)
        for person in people:
            await person.post("rematch")
        await system.settle()
        await tables_of(people)
        return await terms(people[0])

    assert [await rematch(0), await rematch(61)] == [UNSTAKED, STAKED]
