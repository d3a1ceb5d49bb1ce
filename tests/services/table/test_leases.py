import asyncio

import pytest
from sqlalchemy import event, select, text

from pisti_contracts.table_link_pb2 import ListOwnersRequest
from pisti_platform.ids import SHARDS, shard_of
from pisti_platform.storage.migrate import migrate
from pisti_platform.storage.postgres import PostgresDatabase
from pisti_table.hosting import lease_store, leases
from pisti_table.log import fence
from pisti_table.schema import replicas, shard_leases
from pisti_table_link.leases import LEASES, lease_of, leases_in
from tests.support.players import until

pytestmark = pytest.mark.cluster


class Replica:
    def __init__(self, database, address):
        self.address = address
        self.held = set()
        self.leases = leases.Leases(database, self._changed)

    async def renew(self):
        await self.leases.renew(self.address)

    async def stop(self):
        await self.leases.give_up(self.address)

    def _changed(self, lost, gained):
        self.held = self.held - lost | gained


@pytest.fixture
async def database(postgres_url, monkeypatch):
    # Only the test makes a lease run out, however slow the machine is.
    monkeypatch.setattr(lease_store, "LEASE_SECONDS", 3600)
    database = PostgresDatabase("table", postgres_url)
    await database.write(migrate, "table")
    yield database
    await database.close()


async def agree(*members):
    for _ in range(3):
        for member in members:
            await member.renew()
    assert sorted(lease for member in members for lease in member.held) == list(range(LEASES))
    return [len(member.held) for member in members]


async def test_leases_spread_evenly_as_replicas_join(database):
    a, b, c = (Replica(database, address) for address in "abc")

    assert await agree(a) == [256]
    assert await agree(a, b) == [128, 128]
    assert await agree(a, b, c) == [86, 85, 85]
    owners = await database.read(lease_store.owners)
    assert owners == {lease: member.address for member in (a, b, c) for lease in member.held}


async def test_a_replica_that_stops_hands_over_at_once(database):
    a, b = Replica(database, "a"), Replica(database, "b")
    await agree(a, b)

    await a.stop()
    await b.renew()

    assert (len(a.held), len(b.held)) == (0, 256)


async def test_a_freed_lease_is_taken_up_as_soon_as_it_is_wanted(database, monkeypatch):
    monkeypatch.setattr(leases, "_RENEW_SECONDS", 3600)
    a, b = Replica(database, "a"), Replica(database, "b")
    await a.renew()
    await b.renew()
    await a.renew()
    sharing = asyncio.create_task(b.leases.share("b"))

    async def b_has_its_share():
        return b.held

    async def b_has_all():
        b.leases.hurry()
        return len(b.held) == LEASES

    try:
        await until(b_has_its_share)
        await a.stop()
        await until(b_has_all)
    finally:
        sharing.cancel()
        await asyncio.wait([sharing])


async def test_a_silent_replica_loses_its_leases_and_finds_out_when_it_wakes(database):
    a, b = Replica(database, "a"), Replica(database, "b")
    await agree(a, b)
    expire = replicas.update().where(replicas.c.address == "a").values(expires_at_ms=0)

    await database.write(lambda transaction: transaction.execute(expire))
    await b.renew()
    await a.renew()

    assert (len(a.held), len(b.held)) == (0, 256)


async def test_a_restarted_replica_does_not_wait_for_its_own_lease(database):
    await agree(Replica(database, "a"))
    again = Replica(database, "a")

    await again.renew()

    assert len(again.held) == 256


async def test_a_dead_replica_is_replaced_though_the_clock_was_set_back(database):
    a, b = Replica(database, "a"), Replica(database, "b")
    await agree(a, b)
    ahead = replicas.update().values(expires_at_ms=replicas.c.expires_at_ms + 86_400_000)
    await database.write(lambda transaction: transaction.execute(ahead))

    assert await agree(b) == [256]


async def test_twenty_replicas_all_hold_leases_though_they_renew_at_once(database):
    members = [Replica(database, f"replica-{number:02}") for number in range(20)]

    for _ in range(3):
        await asyncio.gather(*(member.renew() for member in members))

    assert await agree(*members) == [13] * 16 + [12] * 4


async def test_a_renewal_takes_few_statements_however_many_leases_change_hands(database):
    a, statements = Replica(database, "a"), []
    await database.read(lease_store.owners)
    event.listen(
        database._engine.sync_engine, "before_cursor_execute", lambda *_: statements.append(1)
    )

    await a.renew()
    taking = len(statements)
    await a.renew()

    assert len(a.held) == 256
    assert taking <= 9
    assert len(statements) - taking <= 5


async def test_a_caller_that_routes_by_shard_finds_every_shard_whole(database, monkeypatch):
    a, b, c = (Replica(database, address) for address in "abc")
    await agree(a, b, c)
    by_lease = await a.leases.list_owners(ListOwnersRequest(by_lease=True))
    assert (len(by_lease.lease_addresses), len(by_lease.addresses) < SHARDS) == (256, True)

    monkeypatch.setattr(leases, "_GATHER_SECONDS", 3600)
    is_waiting = asyncio.Event()
    monkeypatch.setattr(c.leases, "hurry", is_waiting.set)

    asking = asyncio.create_task(c.leases.list_owners(ListOwnersRequest()))

    await is_waiting.wait()
    await c.renew()
    assert await agree(a, b, c) == [96, 80, 80]
    listed = await asking
    assert len(listed.addresses) == SHARDS
    for member in (a, b, c):
        assert {listed.addresses[lease % SHARDS] for lease in member.held} == {member.address}

    monkeypatch.setattr(leases, "_WHOLE_SHARDS_SECONDS", -1)
    await c.leases.list_owners(ListOwnersRequest())
    await c.renew()
    assert await agree(a, b, c) == [86, 85, 85]


async def as_old_replica(database, *shards):
    """The statements with which a replica of an earlier release stays alive and takes shards."""

    def renew(transaction):
        now_ms = "extract(epoch FROM clock_timestamp()) * 1000"
        alive = f"INSERT INTO replicas (address, expires_at_ms) VALUES ('old', {now_ms} + 3600000)"
        transaction.execute(text(f"{alive} ON CONFLICT DO NOTHING"))
        taken = shard_leases.update().where(shard_leases.c.shard.in_(shards))
        transaction.execute(taken.values(owner="old", epoch=shard_leases.c.epoch + 1))

    await database.write(renew)


async def shard_rows(database):
    rows = select(shard_leases).order_by(shard_leases.c.shard)
    return await database.read(lambda transaction: transaction.execute(rows).all())


async def test_beside_an_old_replica_shards_stay_whole_and_it_sees_their_owners(database):
    await as_old_replica(database, *range(5))
    a, b = Replica(database, "a"), Replica(database, "b")

    for _ in range(3):
        await a.renew()
        await b.renew()

    owners = await database.read(lease_store.owners)
    assert (len(a.held), len(b.held), len(owners)) == (96, 80, 256)
    for row in await shard_rows(database):
        assert {owners[lease] for lease in leases_in(row.shard)} == {row.owner}
    assert await database.read(lease_store.has_old_replica)


async def test_old_and_new_replicas_fence_each_other(database):
    a, table_id = Replica(database, "a"), "some table"
    await agree(a)
    shard, ours = shard_of(table_id), a.leases.epoch_of(lease_of(table_id))
    assert await database.write(fence.epochs, [table_id]) == {table_id: ours}

    await as_old_replica(database, shard)
    assert await database.write(fence.epochs, [table_id]) != {table_id: ours}
    theirs = (await shard_rows(database))[shard].epoch

    await database.write(lease_store.resign, "old")
    await agree(a)
    assert (await shard_rows(database))[shard].epoch > theirs
    assert not await database.read(lease_store.has_old_replica)
