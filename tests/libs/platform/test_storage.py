import asyncio
from importlib import import_module

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import MetaData, text
from sqlalchemy.exc import DBAPIError

from pisti_platform.refusals import Unavailable
from pisti_platform.settings import CannotStart
from pisti_platform.storage import outbox, schema
from pisti_platform.storage.migrate import VERSION_TABLES, migrate
from pisti_platform.storage.one_statement import one_statement
from pisti_wiring.services import stored_services
from tests.libs.platform.notes import announce, notes, read_notes


def published(transaction):
    return list(outbox.read_all(transaction, "accounts"))


async def test_a_failed_unit_of_work_writes_and_publishes_nothing(either_url, open_database):
    database = await open_database("accounts", either_url)

    def fail_half_way(transaction):
        transaction.insert_rows(notes, [(1, "half")])
        announce(transaction, "key", "half")
        raise ArithmeticError

    with pytest.raises(ArithmeticError):
        await database.write(fail_half_way)

    assert (await database.read(read_notes), await database.read(published)) == ([], [])


async def test_a_read_that_is_wrongly_marked_as_one_statement_fails(either_url, open_database):
    database = await open_database("accounts", either_url)

    @one_statement
    def read_twice(transaction):
        return read_notes(transaction), read_notes(transaction)

    with pytest.raises(AssertionError, match="another snapshot"):
        await database.read(read_twice)


@pytest.mark.cluster
async def test_a_cancelled_write_leaves_no_transaction_to_the_next(postgres_url, open_database):
    database = await open_database("accounts", postgres_url)

    @one_statement
    def is_alone(transaction):
        return transaction.execute(text("SELECT pg_current_xact_id_if_assigned() IS NULL")).scalar()

    for turns in range(1, 200, 3):
        writing = asyncio.create_task(database.write(announce, "key", "cut short"))
        for _ in range(turns):
            await asyncio.sleep(0)
        writing.cancel()
        await asyncio.gather(writing, return_exceptions=True)
        assert await database.read(is_alone)

    await database.write(announce, "key", "last")
    positions = [one.position for one in await database.read(published)]
    assert positions == list(range(1, len(positions) + 1))


@pytest.mark.cluster
async def test_a_value_that_cannot_be_sent_spoils_no_later_read(postgres_url, open_database):
    database = await open_database("accounts", postgres_url)

    @one_statement
    def find(transaction, said):
        return transaction.execute(notes.select().filter_by(text=said)).all()

    with pytest.raises(DBAPIError):
        await database.read(find, "\ud800")

    assert await database.read(read_notes) == []


@pytest.mark.cluster
async def test_a_read_on_postgres_keeps_its_snapshot_and_cannot_write(postgres_url, open_database):
    database = await open_database("accounts", postgres_url)

    def shown(transaction):
        names = ("transaction_isolation", "transaction_read_only")
        return [transaction.execute(text(f"SHOW {name}")).scalar() for name in names]

    assert await database.read(shown) == ["repeatable read", "on"]
    assert await database.write(shown) == ["read committed", "off"]


async def test_racing_writers_leave_no_gap_in_any_shard(either_url, open_database):
    database = await open_database("accounts", either_url)

    def announce_under(transaction, keys):
        for key in keys:
            announce(transaction, key, "a", "b")

    keys = [f"key {number}" for number in range(8)]
    await asyncio.gather(*(database.write(announce_under, keys[::step]) for step in [1, -1] * 15))

    envelopes = await database.read(published)
    assert len(envelopes) == 30 * 8 * 2
    for shard, head in (await database.read(outbox.heads)).items():
        assert [one.position for one in envelopes if one.shard == shard] == list(range(1, head + 1))


async def test_more_rows_than_one_statement_holds_are_all_inserted(either_url, open_database):
    database = await open_database("accounts", either_url)
    rows = [(number, f"ş{number}" if number else None) for number in range(20_001)]

    await database.write(lambda transaction: transaction.insert_rows(notes, rows))

    assert await database.read(read_notes) == [note for _, note in rows]


async def test_sqlite_syncs_every_commit(open_database):
    database = await open_database("accounts")

    def pragmas(transaction):
        names = ("journal_mode", "synchronous")
        return [transaction.execute(text(f"PRAGMA {name}")).scalar() for name in names]

    assert await database.write(pragmas) == ["wal", 2]


@pytest.mark.parametrize("service", stored_services())
async def test_the_migrations_make_the_schema_that_the_code_uses(
    either_url, open_database, service
):
    database = await open_database(service, either_url)
    names = vars(import_module(f"pisti_{service}.schema")).values()
    declared = [schema.metadata, notes.metadata, *(n for n in names if isinstance(n, MetaData))]

    def differences(transaction):
        options = {"include_name": lambda name, *_: name not in VERSION_TABLES}
        return compare_metadata(
            MigrationContext.configure(transaction.connection, opts=options), declared
        )

    assert await database.read(differences) == []


async def test_a_database_from_a_newer_release_is_left_alone(open_database):
    database = await open_database("accounts")
    await database.write(
        lambda t: t.execute(text("UPDATE service_version SET version_num = '9999'"))
    )

    with pytest.raises(CannotStart, match="newer release"):
        await database.write(migrate, "accounts")


@pytest.mark.cluster
async def test_postgres_being_down_is_an_outage_that_passes(
    postgres_server, postgres_url, open_database
):
    database = await open_database("accounts", postgres_url)

    await asyncio.to_thread(postgres_server.kill)
    for _ in range(2):  # On a connection that broke, then on none.
        with pytest.raises(Unavailable):
            await database.write(announce, "key", "lost")
    await asyncio.to_thread(postgres_server.start)

    await database.write(announce, "key", "kept")
    assert len(await database.read(published)) == 1
