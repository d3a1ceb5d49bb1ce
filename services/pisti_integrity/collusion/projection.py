"""The sittings and meetings as they are stored, beside what the table service has published."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Final

import orjson
from sqlalchemy import select

from pisti_contracts.table_pb2 import TableClosed
from pisti_integrity import schema
from pisti_integrity.collusion import store
from pisti_integrity.collusion.rules.readings import Reading, Sitting
from pisti_platform.auditing.scopes import (
    Scope,
    about_tables,
    rows_by,
)
from pisti_platform.auditing.slice import Slice
from pisti_platform.projections import Entry, Projection, side_by_side
from pisti_platform.storage.database import Transaction


@dataclass
class _Rows:
    sittings: set[Sitting] = field(default_factory=set)
    meetings: set[store.Meeting] = field(default_factory=set)
    is_garbled: bool = False


_Table = Entry[str, _Rows]


def _read(transaction: Transaction) -> dict[str, _Rows]:
    stored = defaultdict[str, _Rows](_Rows)
    for row in transaction.execute(select(schema.sittings)):
        stored[row.table_id].sittings.add(Sitting(*row[: len(store.FACTS)]))
        try:
            if row.reading is not None:
                Reading.from_json(orjson.loads(row.reading))
        except (ValueError, TypeError):
            stored[row.table_id].is_garbled = True
    for row in transaction.execute(select(schema.meetings)):
        stored[row.table_id].meetings.add(store.Meeting(*row))
    return stored


async def _compare(stored: dict[str, _Rows], heard: Slice) -> list[_Table]:
    due = {
        closed.spec.table_id: _Rows(set(seated), set(store.meetings_of(seated)))
        async for closed in heard.events(TableClosed)
        if (seated := store.sittings_at(closed))
    }
    return side_by_side(stored, due, _Rows())


def _describe(table: _Table) -> list[str]:
    table_id, stored, due = table
    faults = []
    if (stored.sittings, stored.meetings) != (due.sittings, due.meetings):
        faults.append(f"table {table_id} is not watched for collusion as it was published")
    if stored.is_garbled:
        faults.append(f"table {table_id} has a garbled reading for collusion")
    return faults


def _mend(transaction: Transaction, table: _Table) -> None:
    """The readings are dropped, and the running service makes them again at its own pace."""
    for rows in (schema.sittings, schema.meetings):
        transaction.execute(rows.delete().where(rows.c.table_id == table.key))
    store.add(transaction, sorted(table.due.sittings))


_SCOPE: Final = Scope(
    "collusion",
    [rows_by(schema.sittings.c.table_id), rows_by(schema.meetings.c.table_id)],
    about_tables(TableClosed),
)
COLLUSION: Final = Projection(_SCOPE, _read, _compare, _describe, _mend, mends_every_entry=True)
