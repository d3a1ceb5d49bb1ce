import pytest

from pisti_contracts.matchmaking_pb2 import RematchChanged
from tests.services.matchmaking.scenes import (
    SELF_PLAYING,
    ban,
    finish,
    formed,
    guests,
    published,
    queue_all,
    rematch_off,
    tables_of,
    walk_out,
)

SEAT_1_WAITS = {
    "available": True,
    "accepted": [1],
    "table_id": None,
    "reason": None,
    "has_accepted": True,
}
UNAVAILABLE = (409, "rematch_unavailable")


@pytest.fixture
async def system(start_system):
    return await start_system(**SELF_PLAYING)


@pytest.fixture
async def rivals(system):
    people = await system.table(dealt=False, rules="cafe")
    await finish(system, people)
    return people


async def test_a_rematch_has_the_same_seats_and_terms_once_all_accept(system, rivals):
    first, second = rivals

    assert await second.post("rematch") == SEAT_1_WAITS
    table_id = (await first.post("rematch"))["table_id"]

    old, new = await formed(system)
    assert (new.table_id, new.seats, new.rules, new.mode) == (table_id, old.seats, "cafe", old.mode)


async def test_bots_accept_at_once_also_while_events_lag(system, lag):
    lag.start("matchmaking", "table")
    code, (player,) = await system.room(people=1)
    player.table_id = (await player.post(f"/v1/rooms/{code}/start", bots="easy"))["table_id"]
    await finish(system, [player])

    assert (await player.post("rematch"))["table_id"] == await player.seated_at() is not None


async def test_declining_ends_the_offer(rivals):
    first, second = rivals
    await first.post("rematch")

    await second.delete("rematch")

    assert (await first.get("rematch"))["available"] is False
    assert await second.refused("rematch") == UNAVAILABLE


async def test_whoever_has_moved_on_is_not_seated_by_an_old_acceptance(rivals):
    first, second = rivals
    await first.post("rematch")

    await first.queue()
    assert await second.refused("rematch") == UNAVAILABLE
    await first.delete("/v1/queue")

    assert await second.post("rematch") == SEAT_1_WAITS


async def test_whoever_was_told_that_it_is_off_is_not_seated_when_it_comes_back(rivals):
    first, second = rivals
    await first.post("rematch")

    await second.queue()
    assert (await first.get("rematch"))["available"] is False
    await second.delete("/v1/queue")

    assert await second.post("rematch") == SEAT_1_WAITS


async def test_the_offer_lasts_two_minutes(system, rivals):
    await system.jump(119)
    await rivals[0].post("rematch")
    await system.jump(2)

    assert await rivals[1].refused("rematch") == UNAVAILABLE


async def test_a_rematch_that_does_not_open_is_off_and_holds_nobody(system, rivals):
    await system.restart(max_tables=0)

    answers = [await person.post("rematch") for person in rivals]

    assert answers[-1] == rematch_off("called_off")
    assert (await rivals[0].queue())["ticket"]


async def test_there_is_none_before_the_end_for_a_stranger_or_after_leaving(start_system):
    system = await start_system()
    people, stranger = await system.table(dealt=False), await system.guest()
    stranger.table_id = people[0].table_id

    assert await people[0].refused("rematch") == (409, "match_not_over")
    assert await stranger.refused("rematch") == (404, "table_not_found")
    await walk_out(system, people)
    assert await people[0].refused("rematch") == UNAVAILABLE


async def test_bots_do_not_give_themselves_away_by_accepting_before_the_people(start_system):
    system = await start_system(**SELF_PLAYING)
    people = await guests(system, 2)
    await queue_all(system, people, 4)
    await system.advance(7)
    await tables_of(people)
    first, second = await finish(system, people)

    assert (await first.post("rematch"))["accepted"] == [(await first.state())["seat"]]
    assert (await second.post("rematch"))["accepted"] == [0, 1, 2, 3]


async def test_the_others_are_told_whether_it_was_declined_or_somebody_has_moved_on(rivals):
    first, second = rivals

    await second.queue()
    assert await first.get("rematch") == rematch_off("moved_on")
    await second.delete("rematch")
    assert await first.get("rematch") == rematch_off("declined")


@pytest.mark.parametrize("cause", ["declining", "blocking", "being banned"])
async def test_a_block_or_a_ban_reads_as_a_refusal_does_from_first_to_last(system, rivals, cause):
    first, second = rivals
    block = f"blocks/{(await first.state())['seat']}"
    if cause == "declining":
        await second.delete("rematch")
    elif cause == "blocking":
        await second.call("PUT", block)
        await system.settle()
        await second.delete(block)
    else:
        await ban(second)
    await system.settle()

    assert await first.get("rematch") == rematch_off("declined")
    await system.jump(121)
    assert await first.get("rematch") == rematch_off("ran_out")


async def test_blocking_a_bot_is_announced_to_the_blocker_as_blocking_a_person_is(system):
    player = await system.guest()
    await player.queue()
    await system.advance(7)
    await tables_of([player])
    await finish(system, [player])
    before = len(await published(system, RematchChanged))

    await player.call("PUT", f"blocks/{1 - (await player.state())['seat']}")

    assert len(await published(system, RematchChanged)) == before + 1
