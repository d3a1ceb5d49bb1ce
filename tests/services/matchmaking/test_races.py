"""One account never holds two tickets or two seats."""

import asyncio
from collections import Counter

from tests.services.matchmaking.scenes import (
    SELF_PLAYING,
    chips,
    finish,
    formed,
    guests,
    members,
    our_faults,
    tables_of,
)


async def test_of_many_ways_to_sit_down_at_once_one_succeeds(system_on_either):
    system = system_on_either
    code, _ = await system.room(4, people=1)
    (player,) = await members(system, 1)
    attempts = [
        ("/v1/queue", {"players": 2}),
        ("/v1/queue", {"players": 4, "lounge": "kahvehane"}),
        ("/v1/practice", {"players": 2}),
        ("/v1/rooms", {"players": 2}),
    ] * 3 + [(f"/v1/rooms/{code}/join", {})]

    answers = await asyncio.gather(*(player.call("POST", *attempt) for attempt in attempts))

    assert Counter(answer.status // 100 for answer in answers) == {2: 1, 4: 12}
    assert {answer.body["code"] for answer in answers if answer.status > 299} <= {
        "already_queued",
        "already_seated",
        "already_in_room",
    }


async def test_a_crowd_that_queues_twice_each_is_seated_once_each(system_on_either):
    system = system_on_either
    people = await guests(system, 12)

    await asyncio.gather(*(one.call("POST", "/v1/queue", {"players": 4}) for one in people * 2))

    seated = [seat.account_id for spec in await formed(system) for seat in spec.seats]
    assert sorted(seated) == sorted(person.account_id for person in people)
    assert await our_faults(system) == []


async def test_the_last_seat_of_a_room_goes_to_one(system_on_either):
    code, _ = await system_on_either.room(people=1)
    rivals = await guests(system_on_either, 5)

    answers = await asyncio.gather(*(one.refused(f"/v1/rooms/{code}/join") for one in rivals))

    assert Counter(answers) == {(200, code): 1, (409, "room_full"): 4}


async def test_cancelling_as_one_is_paired_leaves_a_seat_with_its_stake_or_neither(
    system_on_either,
):
    system = system_on_either
    people = await members(system, 8)

    async def dither(person):
        await person.queue(lounge="kahvehane")
        await person.call("DELETE", "/v1/queue")

    await asyncio.gather(*map(dither, people))
    await system.settle()

    for person, table_id in zip(people, await tables_of(people), strict=True):
        assert await chips(person) == ((9500, 500) if table_id else (10_000, 0))
    assert await our_faults(system) == []


async def test_concurrent_accepts_make_one_rematch(either_url, start_system):
    system = await start_system(postgres_url=either_url, **SELF_PLAYING)
    people = await finish(system, await system.table(dealt=False))

    await asyncio.gather(*(person.post("rematch") for person in people * 4))

    _, rematch = await formed(system)
    assert {(await person.get("rematch"))["table_id"] for person in people} == {rematch.table_id}
    assert await tables_of(people) == [rematch.table_id] * 2
