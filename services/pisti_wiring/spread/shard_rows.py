"""The rows that make up one shard, and their copying from one database to another."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Final

from sqlalchemy import ColumnElement, MetaData, Table, select, text, tuple_

from pisti_platform.ids import shard_of
from pisti_platform.settings import CannotStart
from pisti_platform.storage import schema
from pisti_platform.storage.database import AnyRow, Transaction
from pisti_platform.storage.outbox import RELAY
from pisti_platform.topics import topics_of
from pisti_wiring.services import offered_by
from pisti_wiring.spread.membership import SERVICE

_IDS_AT_ONCE: Final = 5000
_ROWS_AT_ONCE: Final = 1000


def offer() -> Any:
    return offered_by(SERVICE, "spread")


def is_sharded(table: Table) -> bool:
    """Whether its rows lie with their shards. Of `cursors`, only the relay's do."""
    is_keyed = "shard" in table.c or offer().KEY in table.c
    return is_keyed and table.name not in (schema.shard_places.name, *offer().IN_MAIN)


def copy(target: Transaction, source: Transaction, shard: int) -> int:
    """Gives the number of rows, once they have been read back and found the same."""
    remove(target, shard)
    tables, rows_copied = _tables(target), 0
    with _unguarded(target, tables):
        for table in tables.values():
            sent = 0
            for rows in _rows(source, table, shard):
                target.insert_rows(table, [tuple(row) for row in rows])
                sent, rows_copied = sent + _digest(rows), rows_copied + len(rows)
            if sent != sum(map(_digest, _rows(target, table, shard))):
                raise CannotStart(f"the copy of {table.name} differs, so shard {shard} stays")
    return rows_copied


def remove(transaction: Transaction, shard: int) -> None:
    offer().close_shard(transaction, shard)
    tables = _tables(transaction)
    with _unguarded(transaction, tables):
        for table in tables.values():
            for some in _conditions(transaction, table, shard):
                transaction.execute(table.delete().where(some))


def _tables(transaction: Transaction) -> dict[str, Table]:
    """As they are stored, so that one which a later release adds is not left behind."""
    metadata = MetaData()
    metadata.reflect(transaction.connection)
    sharded = filter(is_sharded, metadata.sorted_tables)
    return {one.name: one for one in sharded if one.name not in offer().LEASES}


def _conditions(
    transaction: Transaction, table: Table, shard: int
) -> Iterator[ColumnElement[bool]]:
    if "shard" in table.c:
        its_own = table.c.shard.in_([topic.shards[shard] for topic in topics_of(SERVICE)])
        yield its_own & (table.c.reader == RELAY) if table.name == schema.cursors.name else its_own
        return
    # PostgreSQL has no CRC-32 before version 18.
    key = table.c[offer().KEY]
    first = page = select(key).distinct().order_by(key).limit(_IDS_AT_ONCE)
    while keys := transaction.execute(page).scalars().all():
        yield key.in_([one for one in keys if shard_of(one) == shard])
        page = first.where(key > keys[-1])


def _rows(transaction: Transaction, table: Table, shard: int) -> Iterator[list[AnyRow]]:
    """In pages, since a cursor would keep its table from being altered."""
    key = list(table.primary_key)
    for some in _conditions(transaction, table, shard):
        first = page = select(table).where(some).order_by(*key).limit(_ROWS_AT_ONCE)
        while rows := list(transaction.execute(page)):
            yield rows
            page = first.where(tuple_(*key) > tuple(getattr(rows[-1], one.name) for one in key))


def _digest(rows: list[AnyRow]) -> int:
    """A sum, so that the rows' order does not matter."""
    return sum(int.from_bytes(hashlib.sha256(repr(tuple(row)).encode()).digest()) for row in rows)


@contextmanager
def _unguarded(transaction: Transaction, tables: Mapping[str, Table]) -> Iterator[None]:
    """Lifts the refusal to change a log. No other transaction sees that, even after a crash."""
    for name in tables:
        transaction.execute(text(f"ALTER TABLE {name} DISABLE TRIGGER USER"))
    yield
    for name in tables:
        transaction.execute(text(f"ALTER TABLE {name} ENABLE TRIGGER USER"))
