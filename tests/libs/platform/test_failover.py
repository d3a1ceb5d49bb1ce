"""PostgreSQL with a synchronous standby: we act only on what a failover cannot take back."""

import asyncio
import shutil
import time
from types import SimpleNamespace

import asyncpg
import pytest
from sqlalchemy import text

from deploy.replicated_postgres import ReplicatedPostgres
from pisti_platform.refusals import Unavailable
from pisti_platform.storage import outbox
from pisti_platform.storage.migrate import migrate
from pisti_platform.storage.postgres import PostgresDatabase
from pisti_platform.tasks import Tasks
from pisti_table.hosting.leases import Leases
from tests.libs.platform.notes import announce
from tests.servers import new_database
from tests.support.players import until

pytestmark = pytest.mark.cluster

WAITING = "SELECT pid FROM pg_stat_activity WHERE wait_event = 'SyncRep'"


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pair")
    pair = ReplicatedPostgres(folder)
    try:
        pair.start()
        yield pair
    finally:
        pair.kill()
        shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture
async def open_one(pair, logged):
    databases = []

    async def open_one(service="accounts"):
        databases.append(database := PostgresDatabase(service, url))
        await database.write(migrate, service)
        database.limit_waits(2)
        # Two connections, so that one is left over from before a failure.
        await asyncio.gather(*(database.read(outbox.heads) for _ in range(2)))
        return database

    with new_database(pair) as url:
        yield open_one
        for database in databases:
            await database.close()


async def events_shown(database):
    try:
        return len(await database.read(outbox.read_after, "accounts", {}))
    except Unavailable:
        return 0


async def test_a_commit_that_timed_out_stays_unseen_until_the_standby_has_it(pair, open_one):
    writer, other = await open_one(), await open_one()
    await asyncio.to_thread(pair.standby.stop)

    with pytest.raises(Unavailable):
        await writer.write(announce, "key", "unreplicated")

    assert await other.read(outbox.read_after, "accounts", {}) == []
    assert "takes no writes" in await writer.problem()
    await asyncio.to_thread(pair.standby.start)
    assert await until(lambda: events_shown(other)) == 1


async def test_a_caller_that_gives_up_does_not_make_its_commit_visible(pair, open_one):
    writer, other = await open_one(), await open_one()
    await asyncio.to_thread(pair.standby.stop)
    writing = asyncio.create_task(writer.write(announce, "key", "unreplicated"))
    await until(lambda: asyncio.to_thread(pair.primary.sql, WAITING))

    writing.cancel()
    await asyncio.wait([writing])

    assert await other.read(outbox.read_after, "accounts", {}) == []


async def test_a_wait_that_an_operator_cancels_is_not_taken_for_success(pair, open_one):
    writer, other = await open_one(), await open_one()
    await asyncio.to_thread(pair.standby.stop)
    connection = await asyncpg.connect(pair.url())
    writing = asyncio.create_task(writer.write(announce, "key", "unreplicated"))
    pid = await until(lambda: connection.fetchval(WAITING))

    await connection.execute("SELECT pg_cancel_backend($1)", pid)
    await connection.close()

    with pytest.raises(Unavailable):
        await writing
    assert await events_shown(writer) == 0
    # As a repeated request would, which finds its work done.
    with pytest.raises(Unavailable):
        await other.write(outbox.read_after, "accounts", {})


async def test_a_restart_of_the_primary_shows_nothing_that_the_standby_lacks(pair, open_one):
    writer = await open_one()
    await asyncio.to_thread(pair.standby.stop)
    with pytest.raises(Unavailable):
        await writer.write(announce, "key", "unreplicated")

    await asyncio.to_thread(pair.primary.kill)
    await asyncio.to_thread(pair.primary.start)

    assert await events_shown(writer) == 0
    await asyncio.to_thread(pair.promote)
    assert await writer.read(outbox.read_after, "accounts", {}) == []


async def test_leases_are_taken_again_after_a_spell_on_a_read_only_standby(pair, open_one, logged):
    database, tasks = await open_one("table"), Tasks()
    leases = Leases(database, lambda lost, gained: None)
    tasks.keep_running("leases", lambda: leases.share("replica:1"))

    async def epoch():
        return leases.epoch_of(0)

    async def is_read_only():
        return "during recovery" in (await database.problem() or "")

    async def has_lapsed():
        return await leases.problem() and leases.epoch_of(0) is None

    before = await until(epoch)
    pair.point_at_standby()
    await asyncio.to_thread(pair.primary.kill)
    await until(is_read_only)
    await until(has_lapsed)

    await asyncio.to_thread(pair.promote)

    assert await until(epoch) > before
    assert (await database.problem(), await leases.problem()) == (None, None)
    await tasks.cancel()
    assert [line["event"] for line in logged if line["log_level"] != "debug"] == [
        "database failed",
        "database is back",
    ]


async def test_a_small_write_that_fits_does_not_hide_a_full_disk(open_one, monkeypatch):
    database = await open_one()
    no_room = text("DO $$ BEGIN RAISE disk_full USING MESSAGE = 'No space left'; END $$")

    with pytest.raises(Unavailable):
        await database.write(lambda transaction: transaction.execute(no_room))
    await database.write(announce, "key", "small")
    assert "No space left" in await database.problem()

    later = SimpleNamespace(monotonic=lambda: time.monotonic() + 15)
    monkeypatch.setattr("pisti_platform.storage.postgres.time", later)
    await database.write(announce, "key", "later")
    assert await database.problem() is None
