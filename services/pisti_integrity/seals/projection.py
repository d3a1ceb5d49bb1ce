"""The seals as they are stored, beside those that the table service has published."""

import hashlib
from dataclasses import dataclass, field
from typing import Final

from sqlalchemy import select

from pisti_contracts.table_pb2 import MatchSealed
from pisti_integrity.schema import seals
from pisti_integrity.seals import store
from pisti_platform.inspection import Heard
from pisti_platform.projections import Entry, Projection, side_by_side
from pisti_platform.storage.database import Transaction


@dataclass
class _Seal:
    digest: bytes | None
    # Only if it is needed to mend the row, as all of them would not fit in memory.
    event: MatchSealed | None = field(default=None, compare=False)


_Table = Entry[str, _Seal]


def _digest(event: MatchSealed | None) -> _Seal:
    return _Seal(hashlib.sha256(store.kept_of(event)).digest() if event else b"garbled")


def _read(transaction: Transaction) -> dict[str, _Seal]:
    stored: dict[str, _Seal] = {}
    query, passed = select(seals).order_by(seals.c.table_id).limit(500), ""
    while rows := transaction.execute(query.where(seals.c.table_id > passed)).all():
        stored |= {row.table_id: _digest(store.unpacked(transaction, *row[:2])) for row in rows}
        passed = rows[-1].table_id
    return stored


async def _compare(stored: dict[str, _Seal], heard: Heard) -> list[_Table]:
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


SEALS: Final = Projection(_read, _compare, _describe, _mend)
