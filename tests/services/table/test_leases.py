import asyncio

import pytest

from pisti_platform.ids import SHARDS
from pisti_platform.storage.migrate import migrate
from pisti_platform.storage.postgres import PostgresDatabase
from pisti_table.hosting import leases
from pisti_table.schema import replicas
from tests.support.players import until

pytestmark = pytest.mark.cluster


class Replica:
    def __init__(self, database, address):
        self.address = address
        self.shards = set()
        self.leases = leases.Leases(database, self._changed)

    async def renew(self):
        await self.leases.renew(self.address)

    async def stop(self):
        await self.leases.give_up(self.address)

    def _changed(self, lost, gained):
        self.shards = self.shards - lost | gained


@pytest.fixture
async def database(postgres_url, monkeypatch):
    # Only the test makes a lease run out, however slow the machine is.
    monkeypatch.setattr(leases, "_LEASE_SECONDS", 3600)
    database = PostgresDatabase("table", postgres_url)
    await database.write(migrate, "table")
    yield database
    await database.close()


async def agree(*members):
    for _ in range(3):
        for member in members:
            await member.renew()
    assert sorted(shard for member in members for shard in member.shards) == list(range(SHARDS))
    return [len(member.shards) for member in members]


async def test_shards_spread_evenly_as_replicas_join(database):
    a, b, c = (Replica(database, address) for address in "abc")

    assert await agree(a) == [16]
    assert await agree(a, b) == [8, 8]
    assert await agree(a, b, c) == [6, 5, 5]
    owners = await database.read(leases.owners)
    assert owners == {shard: member.address for member in (a, b, c) for shard in member.shards}


async def test_a_replica_that_stops_hands_over_at_once(database):
    a, b = Replica(database, "a"), Replica(database, "b")
    await agree(a, b)

    await a.stop()
    await b.renew()

    assert (len(a.shards), len(b.shards)) == (0, 16)


async def test_a_freed_shard_is_taken_up_as_soon_as_it_is_wanted(database, monkeypatch):
    monkeypatch.setattr(leases, "_RENEW_SECONDS", 3600)
    a, b = Replica(database, "a"), Replica(database, "b")
    await a.renew()
    await b.renew()
    await a.renew()
    sharing = asyncio.create_task(b.leases.share("b"))

    async def b_has_its_share():
        return b.shards

    async def b_has_all():
        b.leases.hurry()
        return len(b.shards) == SHARDS

    try:
        await until(b_has_its_share)
        await a.stop()
        await until(b_has_all)
    finally:
        sharing.cancel()
        await asyncio.wait([sharing])


async def test_a_silent_replica_loses_its_shards_and_finds_out_when_it_wakes(database):
    a, b = Replica(database, "a"), Replica(database, "b")
    await agree(a, b)
    expire = replicas.update().where(replicas.c.address == "a").values(expires_at_ms=0)

    await database.write(lambda transaction: transaction.execute(expire))
    await b.renew()
    await a.renew()

    assert (len(a.shards), len(b.shards)) == (0, 16)


async def test_a_restarted_replica_does_not_wait_for_its_own_lease(database):
    await agree(Replica(database, "a"))
    again = Replica(database, "a")

    await again.renew()

    assert len(again.shards) == 16


async def test_a_dead_replica_is_replaced_though_the_clock_was_set_back(database):
    a, b = Replica(database, "a"), Replica(database, "b")
    await agree(a, b)
    ahead = replicas.update().values(expires_at_ms=replicas.c.expires_at_ms + 86_400_000)
    await database.write(lambda transaction: transaction.execute(ahead))

    assert await agree(b) == [16]
