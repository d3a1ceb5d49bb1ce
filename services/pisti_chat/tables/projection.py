"""The stored tables, beside what the table service's events add up to."""

from typing import Final, NamedTuple, get_args

from pisti_chat.schema import seatings, seatings_horizon
from pisti_chat.tables import rules, store
from pisti_chat.tables.rules import Seating, TableEvent
from pisti_platform.auditing.scopes import (
    Scope,
    about_tables,
    rows_by,
    shared,
)
from pisti_platform.auditing.slice import Slice
from pisti_platform.projections import Entry, Projection, side_by_side
from pisti_platform.storage.database import Transaction

_Table = Entry[str, Seating | None]


class _Snapshot(NamedTuple):
    stored: dict[str, Seating]
    horizon_ms: int


def _read(transaction: Transaction) -> _Snapshot:
    return _Snapshot(store.find_all(transaction), store.horizon_ms(transaction))


async def _compare(snapshot: _Snapshot, heard: Slice) -> list[_Table]:
    due: dict[str, Seating | None] = {}
    for kind in get_args(TableEvent):
        async for event in heard.events(kind):
            table_id = rules.table_id_of(event)
            due[table_id] = rules.evolve(due.get(table_id), event)
    return [
        table
        for table in side_by_side(snapshot.stored, due, None)
        if table.stored or not _ended_before(table.due, snapshot.horizon_ms)
    ]


def _ended_before(seating: Seating | None, before_ms: int) -> bool:
    return bool(seating and seating.ended_at_ms is not None and seating.ended_at_ms < before_ms)


def _describe(table: _Table) -> list[str]:
    if table.stored is None:
        return [f"table {table.key} was opened, but is not stored"]
    if table.due is None:
        return [f"table {table.key} is stored, but was never opened"]
    fields = zip(Seating._fields, table.stored, table.due, strict=True)
    return [
        f"table {table.key} has {field} {stored}, but its events give {due}"
        for field, stored, due in fields
        if stored != due
    ]


def _mend(transaction: Transaction, table: _Table) -> None:
    current = store.find_locked(transaction, [table.key]).get(table.key)
    if table.due is None:
        store.forget(transaction, table.key)
    else:
        store.put(transaction, {table.key: _with_changes(table.due, table.stored, current)})


def _with_changes(due: Seating, before: Seating | None, now: Seating | None) -> Seating:
    """Adds what has been heard since the snapshot."""
    if now is None:
        return due
    if before is None:
        return now
    changed = {name: new for name, new in now._asdict().items() if new != getattr(before, name)}
    left_seats = due.left_seats | (now.left_seats - before.left_seats)
    return due._replace(**changed)._replace(left_seats=left_seats)


_SCOPE: Final = Scope(
    "seatings",
    # The horizon only moves on, which asks less of a slice.
    [rows_by(seatings.c.table_id), shared(seatings_horizon, is_watched=False)],
    about_tables(*get_args(TableEvent)),
)
TABLES: Final = Projection(_SCOPE, _read, _compare, _describe, _mend)
