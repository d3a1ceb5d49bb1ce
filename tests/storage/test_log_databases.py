"""Table logs on two PostgreSQL servers: moving them, backing them up, and refusing a wrong list."""

import asyncio
from contextlib import ExitStack, asynccontextmanager
from itertools import product

import asyncpg
import pytest

from deploy.roles import ensure_roles, role_url
from pisti_contracts.table_pb2 import MatchSealed
from pisti_platform.ids import SHARDS, shard_of
from pisti_platform.refusals import Unavailable
from pisti_platform.settings import CannotStart
from pisti_platform.storage import outbox, schema
from pisti_platform.storage.database import Database
from pisti_platform.storage.migrate import migrate
from pisti_platform.storage.postgres import PostgresDatabase
from pisti_platform.storage.spread import SpreadDatabase
from pisti_table import schema as table_schema
from pisti_table.hosting import lease_store
from pisti_table.hosting.leases import Leases
from pisti_table.log import fence, sealed
from pisti_wiring.feed import Feed
from pisti_wiring.spread import layout, moving, shard_rows
from pisti_wiring.spread.watch import PartsWatch
from tests.servers import new_database
from tests.storage.folders import RELEASED_BACKUP, pisti
from tests.support.clock import ManualClock

pytestmark = pytest.mark.cluster


class Installation:
    def __init__(self, main, *further):
        self.main, self.further = main, further

    async def pisti(self, *arguments, status=0, further=None):
        listed = ", ".join(self.further if further is None else further)
        settings = {"PISTI_DATABASE_URL": self.main, "PISTI_TABLE_DATABASE_URLS": listed}
        return await pisti(*arguments, status=status, **settings)

    @asynccontextmanager
    async def replica(self, further=None):
        """Its database as a starting replica gets it, with the service's own role."""
        urls = (self.main, *(self.further if further is None else further))
        main, *others = (PostgresDatabase("table", role_url(url, "table")) for url in urls)
        database = SpreadDatabase(main, others)
        try:
            await (watch := PartsWatch(database, ManualClock())).begin()
            yield database, watch
        finally:
            await database.close()

    async def refusal(self, further=None):
        with pytest.raises(CannotStart) as refused:
            async with self.replica(further):
                pass
        return str(refused.value)


async def query(url, statement):
    connection = await asyncpg.connect(url, server_settings={"search_path": "pisti_table"})
    try:
        return [tuple(row) for row in await connection.fetch(statement)]
    finally:
        await connection.close()


async def log_rows(*urls):
    return sorted([row for url in urls for row in await query(url, "SELECT * FROM match_log")])


@pytest.fixture(scope="module")
def templates(postgres_server):
    """The names of a database with the first release's matches, and of a pair with them spread."""
    with ExitStack() as held:
        urls = [held.enter_context(new_database(postgres_server)) for _ in range(2)]
        for url in urls:
            ensure_roles(url)
        asyncio.run(pisti("restore", RELEASED_BACKUP, PISTI_DATABASE_URL=urls[0]))
        asyncio.run(pisti("rebuild", "integrity", PISTI_DATABASE_URL=urls[0]))
        whole, empty = (url.rpartition("/")[2] for url in urls)
        pair = [held.enter_context(new_database(postgres_server, one)) for one in (whole, empty)]
        asyncio.run(Installation(*pair).pisti("spread-logs"))
        yield {"whole": whole, "empty": empty} | {
            name: url.rpartition("/")[2] for name, url in zip(("main", "part"), pair, strict=True)
        }


@pytest.fixture
def copy_of(templates, postgres_server, logged):
    with ExitStack() as held:
        yield lambda name: held.enter_context(new_database(postgres_server, templates[name]))


@pytest.fixture
def spread(copy_of):
    return Installation(copy_of("main"), copy_of("part"))


def test_as_few_shards_move_as_can_be():
    two = moving.even_places([0] * SHARDS, [0, 1])
    three = moving.even_places(two, [0, 1, 2])

    assert [three.count(part) for part in range(3)] == [6, 5, 5]
    assert sum(before != after for before, after in zip(two, three, strict=True)) == 5
    assert moving.even_places(three, [0, 1, 2]) == three


def test_every_table_of_the_service_has_its_place():
    tables = [*schema.metadata.tables.values(), *table_schema.metadata.tables.values()]

    staying = {table.name for table in tables if not shard_rows.is_sharded(table)}

    assert staying == {
        "dead_letters",
        "orders",
        "voids",
        "runs",
        "replicas",
        "parts",
        "shard_places",
    }


async def test_the_logs_go_to_a_second_database_and_nothing_changes_for_a_reader(spread, copy_of):
    before = Installation(copy_of("whole"))

    moved = await log_rows(*spread.further)

    assert {shard_of(row[0]) >= 8 for row in moved} == {True}
    assert await log_rows(spread.main, *spread.further) == await log_rows(before.main)
    assert await spread.pisti("events") == await before.pisti("events")
    with pytest.raises(asyncpg.RaiseError, match="append-only"):
        await query(*spread.further, "UPDATE match_log SET version = 9")


async def test_a_fault_in_the_second_database_is_found_and_mended_there(spread):
    [(table_id, *_), *_] = await log_rows(*spread.further)
    await query(*spread.further, f"INSERT INTO seals VALUES ('{table_id}')")
    await query(*spread.further, f"UPDATE matches SET total_0 = 999 WHERE table_id = '{table_id}'")

    told = await spread.pisti("audit", status=1)
    assert f"table {table_id}: its projected score differs" in told
    assert f"table {table_id} is marked as sealed" in told

    await spread.pisti("rebuild", "table")
    await spread.pisti("audit")


async def test_a_backup_holds_the_shards_of_every_database(spread, tmp_path):
    await spread.pisti("backup", tmp_path / "backup.zip")

    await pisti("restore", tmp_path / "backup.zip", "--data", tmp_path / "data")

    await pisti("audit", "--data", tmp_path / "data")
    assert await pisti("events", "--data", tmp_path / "data") == await spread.pisti("events")


@pytest.mark.slow
async def test_archived_shards_are_read_and_moved_like_the_others(spread, tmp_path, monkeypatch):
    monkeypatch.setenv("PISTI_ARCHIVE_URL", str(tmp_path / "archive"))
    feed = await spread.pisti("events")
    for url in (spread.main, *spread.further):
        heads = "SELECT 'relay', 'table', shard, position FROM outbox_heads"
        await query(url, f"INSERT INTO cursors {heads}")
        await query(url, "INSERT INTO seals_checked SELECT * FROM outbox_heads WHERE shard < 16")

    await spread.pisti("archive", "move", "--older-than", 0)

    assert await query(*spread.further, "SELECT * FROM archive_pieces")
    assert await spread.pisti("events") == feed
    await spread.pisti("backup", tmp_path / "backup.zip")
    await pisti("restore", tmp_path / "backup.zip", "--data", tmp_path / "data")
    assert await pisti("events", "--data", tmp_path / "data") == feed
    await spread.pisti("spread-logs", "--over", "0")
    assert await spread.pisti("events", further=()) == feed
    await spread.pisti("archive", "verify", further=())


@pytest.mark.slow
async def test_the_logs_can_be_brought_back_to_one_database(spread):
    logs = await log_rows(spread.main, *spread.further)

    assert "Log database 1 is not in use." in await spread.pisti("spread-logs", "--over", "0")

    assert (await log_rows(spread.main), await log_rows(*spread.further)) == (logs, [])
    await spread.pisti("audit", further=[])
    await spread.pisti("spread-logs")
    assert await log_rows(spread.main, *spread.further) == logs


@pytest.mark.slow
async def test_a_move_may_be_cut_off_after_any_commit(copy_of, monkeypatch):
    installation = Installation(copy_of("whole"), copy_of("empty"))
    logs, events = await log_rows(installation.main), await installation.pisti("events")
    write, refusals = Database.write, set()

    # The second database joins, and then a shard moves, with so many commits.
    for first, allowed in [
        *product([migrate], range(1, 4)),
        *product([layout.place], range(1, 10)),
    ]:
        made = []

        async def cut_off(database, work, *values, made=made, first=first, allowed=allowed):
            result = await write(database, work, *values)
            if made or (work is first and values[-1] is not None):
                made.append(work)
            if len(made) == allowed:
                raise CannotStart("cut off")
            return result

        with monkeypatch.context() as patch:
            patch.setattr(Database, "write", cut_off)
            await installation.pisti("spread-logs", status=2)
        if await query(installation.main, "SELECT 1 FROM shard_places WHERE copy_in IS NOT NULL"):
            refusals.add((await installation.refusal()).partition("; ")[2])
    await installation.pisti("spread-logs")

    assert refusals == {"if `pisti spread-logs` was interrupted, run it again"}
    assert await log_rows(installation.main, *installation.further) == logs
    assert await installation.pisti("events") == events
    await installation.pisti("audit")


async def test_no_shard_moves_under_a_running_replica(spread, monkeypatch):
    monkeypatch.setattr(lease_store, "LEASE_SECONDS", 3600)
    async with spread.replica() as (database, _):
        await Leases(database, lambda lost, gained: None).renew("10.0.0.7:50051")

        told = await spread.pisti("spread-logs", "--over", "1", status=2)

    assert "stop the table service first; a replica runs at 10.0.0.7" in told


async def test_a_replica_that_missed_the_move_cannot_write_in_the_old_place(spread):
    moved = next(table_id for table_id, *_ in await log_rows(*spread.further))

    async with spread.replica() as (database, _):
        assert await database.write(fence.epochs, [moved]) == {moved: None}
        assert (await database.parts[1].write(fence.epochs, [moved]))[moved] > 0

        heads = await database.read(outbox.heads)
        await database.write(sealed.write, [sealed.Sealing(moved, MatchSealed(table_id=moved))], 0)
        assert await database.read(outbox.heads) == heads


async def test_a_reader_of_the_feed_is_told_that_it_missed_a_move(spread, monkeypatch):
    news = Feed.news

    async def move_first(feed):
        await query(spread.main, "UPDATE shard_places SET part = 0 WHERE shard = 9")
        async for envelope in news(feed):
            yield envelope

    monkeypatch.setattr(Feed, "news", move_first)

    assert "the table logs were moved" in await spread.pisti("events", status=2)


async def test_a_wrong_list_is_refused_by_the_service_and_by_the_commands(spread, copy_of):
    third, foreign = copy_of("empty"), copy_of("part")
    await query(foreign, "UPDATE parts SET id = 'other' || number")
    assert "names log database 1; list each once" in await spread.pisti(
        "spread-logs", status=2, further=[*spread.further] * 2
    )

    for further, reason in (
        ([], "it lists 0 of the 1 further databases"),
        ([spread.main], "URL 1 names the main database"),
        ([foreign], "URL 1 names a database of another installation"),
        ([third, *spread.further], "log database 1 is empty"),
    ):
        assert reason in await spread.refusal(further)
        assert reason in await spread.pisti("migrate", status=2, further=further)
    assert "not the main one" in await Installation(*spread.further, spread.main).refusal()


@pytest.mark.slow
async def test_a_reordered_list_is_refused(spread, copy_of):
    three = Installation(spread.main, *spread.further, copy_of("empty"))
    await three.pisti("spread-logs")

    assert "URL 1 names log database 2" in await three.refusal(three.further[::-1])
    await three.pisti("accept-loss", "--yes", status=2, further=three.further[::-1])
    await three.pisti("audit")


async def test_a_database_from_an_earlier_moment_is_named(spread, copy_of):
    async with spread.replica() as (_, watch):
        await watch.look(1)

    older_part = Installation(spread.main, copy_of("part"))
    assert "log database 1 is older than the main one" in await older_part.refusal()
    older_main = Installation(copy_of("main"), *spread.further)
    assert "the main database is older than log database 1" in await older_main.refusal()


@pytest.mark.slow
@pytest.mark.parametrize("substitute", ["empty", "part"])
async def test_a_lost_database_can_be_done_without(spread, copy_of, substitute):
    async with spread.replica():
        pass
    after = Installation(spread.main, copy_of(substitute))
    assert "log database 1 is" in await after.pisti("accept-loss", status=1)

    await after.pisti("accept-loss", "--yes")

    async with after.replica() as (database, _):
        await (leases := Leases(database, lambda lost, gained: None)).renew("a")
        assert len(leases.held()) == 256


@pytest.mark.slow
@pytest.mark.parametrize("is_switched", [False, True])
async def test_a_shard_outlives_the_database_that_it_was_moving_to(
    copy_of, monkeypatch, is_switched
):
    before = Installation(copy_of("whole"), copy_of("empty"))
    logs, write = await log_rows(before.main), Database.write

    async def cut_off(database, work, *values):
        result = await write(database, work, *values)
        if work is layout.place and values[1] == is_switched:
            raise CannotStart("cut off")
        return result

    with monkeypatch.context() as patch:
        # The first shard to move has a log.
        first = shard_of(logs[0][0])
        patch.setattr(moving, "even_places", lambda *_: [int(n == first) for n in range(SHARDS)])
        patch.setattr(Database, "write", cut_off)
        await before.pisti("spread-logs", status=2)
    after = Installation(before.main, copy_of("empty"))

    await after.pisti("accept-loss", "--yes")
    await after.pisti("spread-logs", "--over", "0")

    assert await log_rows(after.main) == logs
    await after.pisti("audit", further=())


@pytest.mark.slow
@pytest.mark.parametrize(("over", "shards"), [("1", range(SHARDS)), ("0,2", ())])
async def test_a_database_from_before_a_move_gets_the_shards_that_are_its_own(
    spread, copy_of, over, shards
):
    third, older = copy_of("empty"), copy_of("part")
    await spread.pisti("spread-logs", "--over", over, further=[*spread.further, third])

    await spread.pisti("accept-loss", "--yes", further=[older, third])

    leased = await query(older, "SELECT DISTINCT shard FROM table_leases ORDER BY shard")
    assert [shard for (shard,) in leased] == list(shards)
    assert {shard_of(row[0]) for row in await log_rows(older)} <= set(shards)


@pytest.mark.slow
async def test_a_main_database_that_went_back_takes_in_one_that_has_joined_since(spread, copy_of):
    logs = await log_rows(spread.main, *spread.further)
    further = [*spread.further, copy_of("empty")]
    await spread.pisti("spread-logs", "--over", "0,2", further=further)
    assert await log_rows(further[1])
    after = Installation(copy_of("main"), *further)

    await after.pisti("accept-loss", "--yes")
    await after.pisti("spread-logs", "--over", "0")

    assert await log_rows(after.main) == logs
    await after.pisti("audit", further=())


async def test_a_replica_starts_while_a_log_database_is_down(spread, monkeypatch):
    monkeypatch.setattr(lease_store, "LEASE_SECONDS", 3600)

    async def refuse(_):
        raise ConnectionRefusedError

    connect, is_down = PostgresDatabase._connect, True
    part_url = role_url(*spread.further, "table")
    monkeypatch.setattr(
        PostgresDatabase,
        "_connect",
        lambda self: (refuse if is_down and self._url == part_url else connect)(self),
    )

    async with spread.replica() as (database, watch):
        leases = Leases(database, lambda lost, gained: None)
        with pytest.raises(Unavailable):
            await leases.renew("a")
        assert {lease % SHARDS for lease in leases.held()} == set(range(8))
        assert "in the shards 8, 9, 10" in await leases.problem()
        assert await database.problem() is None

        is_down = False
        await watch.look(1)
        await leases.renew("a")
        assert (len(leases.held()), await leases.problem()) == (256, None)
