"""Practices that wait for their player on disk alone. A new owner does not load them."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import select

from pisti_platform.ids import shard_of
from pisti_platform.storage.database import Transaction
from pisti_table.log.owned_rows import first_owned, paged
from pisti_table.schema import sleepers


class Sleeper(NamedTuple):
    table_id: str
    until_ms: int


def add(transaction: Transaction, table_id: str, until_ms: int) -> None:
    transaction.insert_rows(sleepers, [(table_id, shard_of(table_id), until_ms)], replacing=True)


def due(transaction: Transaction, leases: Collection[int], now_ms: int, most: int) -> list[Sleeper]:
    query = select(sleepers).where(sleepers.c.until_ms <= now_ms)
    query = paged(query.order_by(sleepers.c.until_ms, sleepers.c.table_id))
    rows = first_owned(transaction, query, leases, most)
    return [Sleeper(row.table_id, row.until_ms) for row in rows]


def remove(transaction: Transaction, woken: Collection[Sleeper]) -> None:
    """One that was played and has fallen asleep again stays."""
    for table_id, until_ms in sorted(woken):
        transaction.execute(sleepers.delete().filter_by(table_id=table_id, until_ms=until_ms))
