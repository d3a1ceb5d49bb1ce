"""Breaks, the end of VIP and voids, whichever of their events is heard first."""

import pytest

from pisti_contracts.table_pb2 import TableClosed
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_matchmaking import schema
from tests.services.accounts.staking import set_vip
from tests.services.matchmaking.scenes import (
    SELF_PLAYING,
    chips,
    finish,
    members,
    our_faults,
    publish,
    published,
    queue_all,
    whereabouts,
)


@pytest.fixture
async def system(start_system):
    return await start_system(same_opponent_matches=1, stake_has_oda=500, **SELF_PLAYING)


async def void_the_match(system):
    (closed,) = await published(system, TableClosed)
    voided = MatchVoided(spec=closed.spec, outcome=closed.outcome, at_ms=system.clock.now_ms())
    await publish(system, "integrity", closed.spec.table_id, voided)


@pytest.mark.parametrize(("lounge", "stays"), [(None, True), ("kahvehane", False)])
async def test_a_break_during_the_match_ends_only_a_lounges_rematch(system, lounge, stays):
    resting, other = people = await members(system, 2)
    await queue_all(system, people, lounge=lounge)

    await resting.post("/v1/me/break", days=1)
    await finish(system, people)

    assert (await other.get("rematch"))["available"] is stays
    assert (await resting.refused("rematch")) == ((200, None) if stays else (403, "on_break"))


async def test_a_has_oda_ticket_is_dropped_when_vip_runs_out(system):
    (man,), (woman,) = await members(system, 1), await members(system, 1, gender="female")
    for person, players in ((man, 2), (woman, 4)):
        await set_vip(person, system.clock.now_ms() + 2000, key=person.account_id)
        await person.queue(players, "cafe", lounge="has_oda")

    await system.advance(2)

    assert (await whereabouts(man))["dropped"]["code"] == "lounge_restricted"
    assert (await whereabouts(woman))["ticket"]


async def test_a_void_heard_before_the_end_still_ends_the_rematch_and_the_count(system, lag):
    people = await members(system, 2)
    await queue_all(system, people, lounge="kahvehane")
    lag.start("matchmaking", "table")
    await finish(system, people)

    await void_the_match(system)
    lag.end("matchmaking", "table")
    await system.settle()

    assert await people[0].refused("rematch") == (409, "rematch_unavailable")
    assert await our_faults(system) == []
    await queue_all(system, people, lounge="kahvehane")
    assert (await people[0].state())["stake"] == 500


async def test_a_void_calls_off_a_rematch_whose_stakes_are_being_held(start_system, lag):
    system = await start_system(**SELF_PLAYING)
    people = await members(system, 2)
    await queue_all(system, people, lounge="kahvehane")
    await finish(system, people)
    lag.start("matchmaking", "wallet")
    for person in people:
        await person.post("rematch")

    await void_the_match(system)
    lag.end("matchmaking", "wallet")
    await system.settle()

    assert (await people[0].get("rematch"))["available"] is False
    assert [await chips(person) for person in people] == [(10_000, 0)] * 2


async def test_a_voided_match_that_still_counts_is_reported(system):
    people = await members(system, 2)
    await queue_all(system, people, lounge="kahvehane")
    await finish(system, people)
    await void_the_match(system)

    meeting = (people[0].table_id, "both", 0)
    await system.databases["matchmaking"].write(
        lambda transaction: transaction.insert_rows(schema.meetings, [meeting])
    )

    assert await our_faults(system) == [
        f"voided table {people[0].table_id} counts toward the same-opponent rule"
    ]
