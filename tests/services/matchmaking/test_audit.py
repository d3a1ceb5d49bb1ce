"""The audit catches planted damage."""

from random import Random

import pytest

from pisti_contracts.league_pb2 import RatingChanged
from pisti_contracts.matchmaking_pb2 import TableCalledOff, TableFormed
from pisti_matchmaking import locks, schema
from pisti_matchmaking.formation import claims
from pisti_matchmaking.formation import store as formations
from pisti_matchmaking.formation.claims import Kind
from pisti_matchmaking.lounges import same_opponents
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.players.rules import Wish
from pisti_matchmaking.rebuild import PROJECTIONS
from pisti_matchmaking.settings import MatchmakingSettings
from tests.services.matchmaking.scenes import (
    formed,
    inspection,
    members,
    our_faults,
    publish,
    queue_all,
    walk_out,
)

OTHER_ID = "0" * 26


@pytest.fixture
async def people(system, lag):
    """At a staked table. No other service hears of what is planted."""
    people = await members(system, 2)
    await queue_all(system, people, lounge="kahvehane")
    lag.start("table", "matchmaking")
    assert await our_faults(system) == []
    return people


async def reported(system):
    return "\n".join(await our_faults(system))


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({}, "was formed twice"),
        ({"table_id": OTHER_ID}, "was formed before its stakes were held"),
        ({"stake": 501}, "was not formed as its stakes were requested"),
        ({"open_by_ms": 2**62}, "was not formed as its stakes were requested"),
        ({"table_id": OTHER_ID, "stake": 0}, "does not fit its mode"),
    ],
)
async def test_a_table_formed_outside_the_saga_is_reported(system, people, changes, fault):
    (spec,) = await formed(system)
    for field, value in changes.items():
        setattr(spec, field, value)

    await publish(system, "matchmaking", spec.table_id, TableFormed(spec=spec))

    assert fault in await reported(system)


@pytest.mark.parametrize(
    ("table_id", "fault"), [(None, "both formed and called off"), (OTHER_ID, "no such stakes")]
)
async def test_a_table_called_off_outside_the_saga_is_reported(system, people, table_id, fault):
    (spec,) = await formed(system)
    spec.table_id = table_id or spec.table_id

    await publish(system, "matchmaking", spec.table_id, TableCalledOff(spec=spec))

    assert fault in await reported(system)


async def test_an_answer_of_the_wallet_that_had_no_effect_is_reported(system, people):
    database = system.databases["matchmaking"]

    await database.write(formations.change, people[0].table_id, stage="staking")

    assert "still waits for stakes" in await reported(system)


async def test_a_meeting_that_is_not_counted_is_reported(system, people):
    await system.databases["matchmaking"].write(same_opponents.forget, people[0].table_id)

    assert "does not count toward the same-opponent rule" in await reported(system)


async def test_a_seat_at_a_table_that_is_over_or_is_not_ones_own_is_reported(system, people):
    await walk_out(system, people)

    database, moment = system.databases["matchmaking"], Moment(0, Random(0), MatchmakingSettings())

    def seat_a_stranger(transaction):
        locks.people(transaction, [OTHER_ID])
        claim = claims.new(OTHER_ID, Kind.SEAT, people[0].table_id, Wish(None, 0))
        claims.add(transaction, moment, claim)

    await database.write(seat_a_stranger)

    assert "which has none for it" in await reported(system)
    assert "is over, but seats there are still held" in await reported(system)


@pytest.mark.parametrize(
    "damage", [schema.ratings.delete(), schema.ratings.update().values(rating=1)]
)
async def test_a_wrong_rating_is_reported_and_a_rebuild_mends_it(system, damage):
    changed = RatingChanged(account_id=OTHER_ID, players=2, rating=31.5)
    await publish(system, "league", OTHER_ID, changed)

    await system.databases["matchmaking"].write(lambda transaction: transaction.execute(damage))

    assert "a rating that is not the league's" in await reported(system)
    await PROJECTIONS["ratings"](inspection(system), lambda done, total: None)
    assert await our_faults(system) == []
