"""The seals as they are stored, beside those that the table service has published."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final

from sqlalchemy import select

from pisti_contracts.table_pb2 import MatchSealed
from pisti_integrity.schema import seals
from pisti_integrity.seals import store
from pisti_platform.auditing.scopes import (
    Scope,
    about_tables,
    rows_by,
)
from pisti_platform.auditing.slice import Slice
from pisti_platform.projections import Entry, Projection, side_by_side
from pisti_platform.storage.database import AnyRow, Transaction


@dataclass
class _Seal:
    digest: bytes | None
    # Only if it is needed to mend the row, as all of them would not fit in memory.
    event: MatchSealed | None = field(default=None, compare=False)


_Table = Entry[str, _Seal]


def _digest(event: MatchSealed | None) -> _Seal:
    return _Seal(hashlib.sha256(store.kept_of(event)).digest() if event else b"garbled")


def _read(transaction: Transaction) -> Sequence[AnyRow]:
    return transaction.execute(select(seals.c.table_id, seals.c.packed)).all()


def _digests(transaction: Transaction, rows: Sequence[AnyRow]) -> dict[str, _Seal]:
    """On the service's own database, since a row may only point into the archive."""
    return {row.table_id: _digest(store.unpacked(transaction, *row)) for row in rows}


async def _compare(rows: Sequence[AnyRow], heard: Slice) -> list[_Table]:
    stored = await heard.database.read(_digests, rows)
    due: dict[str, _Seal] = {}
    async for event in heard.events(MatchSealed):
        if event.table_id not in due:
            due[event.table_id] = seal = _digest(event)
            seal.event = None if seal == stored.get(event.table_id) else event
    return side_by_side(stored, due, _Seal(None))


def _describe(table: _Table) -> list[str]:
    return [f"the seal of table {table.key} is not kept as it was published"]


def _mend(transaction: Transaction, table: _Table) -> None:
    transaction.execute(seals.delete().where(seals.c.table_id == table.key))
    if table.due.event:
        store.keep(transaction, table.due.event)


_SCOPE: Final = Scope("seals", [rows_by(seals.c.table_id)], about_tables(MatchSealed))
SEALS: Final = Projection(_SCOPE, _read, _compare, _describe, _mend)
