"""Copies every service's rows between PostgreSQL and a folder of SQLite files."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from sqlalchemy import Connection, MetaData, Table, create_engine, func, select
from sqlalchemy.engine import URL

from pisti_platform.settings import CannotStart
from pisti_platform.storage.database import Transaction, schema_name
from pisti_platform.storage.migrate import VERSION_TABLES
from pisti_platform.storage.outbox import RELAY
from pisti_platform.storage.schema import parts, shard_places
from pisti_platform.storage.sqlite import database_file
from pisti_wiring.services import stored_services
from pisti_wiring.spread.membership import SERVICE
from pisti_wiring.spread.shard_rows import is_sharded

_ROWS_AT_ONCE: Final = 5000


def cluster_to_files(cluster: Transaction, folder: Path) -> None:
    """Both sides have today's schema. One transaction reads them all, so they are of one moment."""
    for service in stored_services():
        with _opened(folder, service) as file:
            _copy(cluster.connection, schema_name(service), file, None)
            # A backup has every shard in the one file.
            for table in (parts, shard_places):
                file.execute(table.delete())


def part_to_file(part: Transaction, folder: Path) -> None:
    """Adds the shards of a further log database to what `cluster_to_files` wrote."""
    with _opened(folder, SERVICE) as file:
        copies = _tables(file, None)
        for name, table in _tables(part.connection, schema_name(SERVICE)).items():
            if is_sharded(table):
                _copy_rows(part.connection, table, file, copies[name])


def files_to_cluster(cluster: Transaction, folder: Path) -> None:
    """Both sides have today's schema."""
    for service in stored_services():
        tables = _tables(cluster.connection, schema_name(service))
        if cluster.execute(select(func.max(tables["outbox_heads"].c.position))).scalar():
            raise CannotStart(f"the cluster's {service} database is in use; restore to a new one")
    for service in stored_services():
        with _opened(folder, service) as file:
            tables = _copy(file, None, cluster.connection, schema_name(service))
        # A new Kafka has none of the events, so the relay starts over.
        cursors = tables["cursors"]
        cluster.execute(cursors.delete().where(cursors.c.reader == RELAY))
        for table in tables.values():
            if (serial := table.autoincrement_column) is not None:
                sequence = func.pg_get_serial_sequence(table.fullname, serial.name)
                cluster.execute(select(func.setval(sequence, func.greatest(func.max(serial), 1))))


@contextmanager
def _opened(folder: Path, service: str) -> Iterator[Connection]:
    engine = create_engine(URL.create("sqlite", database=str(database_file(folder, service))))
    try:
        with engine.begin() as connection:
            yield connection
    finally:
        engine.dispose()


def _tables(connection: Connection, schema: str | None) -> dict[str, Table]:
    """Each comes after those that it refers to."""
    metadata = MetaData(schema=schema)
    metadata.reflect(connection)
    return {one.name: one for one in metadata.sorted_tables if one.name not in VERSION_TABLES}


def _copy(
    source: Connection, source_schema: str | None, target: Connection, target_schema: str | None
) -> dict[str, Table]:
    originals, copies = _tables(source, source_schema), _tables(target, target_schema)
    for table in reversed(copies.values()):
        # Migrations leave first rows in some. The others may be append-only.
        if target.execute(select(table).limit(1)).first():
            target.execute(table.delete())
    for name, table in copies.items():
        _copy_rows(source, originals[name], target, table)
    return copies


def _copy_rows(source: Connection, original: Table, target: Connection, copy: Table) -> None:
    rows = source.execute(select(original).execution_options(yield_per=_ROWS_AT_ONCE))
    for some in rows.mappings().partitions():
        target.execute(copy.insert(), [dict(row) for row in some])
