"""The figures as they are stored, beside a recount from the first event.

The wallet's audit checks each LedgerPosted, so chips that pass both audits agree with the ledger.
"""

from collections.abc import Sequence
from datetime import date
from typing import Final

from google.protobuf.message import Message
from sqlalchemy import select

from pisti_contracts.matchmaking_pb2 import WhereaboutsChanged
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_integrity.figures import store
from pisti_integrity.figures.rules.measures import Count
from pisti_integrity.figures.rules.tally import EVENTS, Tally, plays_in, visits_in
from pisti_integrity.schema import figure_plays, figure_visits, figure_waits, figures
from pisti_platform.auditing.checkpoint import Notes
from pisti_platform.auditing.scopes import (
    Fold,
    Scope,
    rows_by,
)
from pisti_platform.auditing.slice import Slice
from pisti_platform.projections import Entry, Projection, side_by_side
from pisti_platform.storage.database import Transaction

_MARKS: Final = {table.name: table for table in (figure_visits, figure_plays)}

# By a table's name and a row's key: the row's number, or 1 if it has none. 0 stands for no row.
_Rows = dict[tuple[str, ...], int]
_Row = Entry[tuple[str, ...], int]


def _read(transaction: Transaction) -> _Rows:
    rows: _Rows = {}
    for table in (figures, figure_waits):
        rows |= {(table.name, *key): value for *key, value in transaction.execute(select(table))}
    for name, table in _MARKS.items():
        rows |= {(name, *key): 1 for key in transaction.execute(select(table))}
    return rows


def _take(notes: Notes, events: Sequence[Message]) -> None:
    """A note's item begins with the name of the table that should hold it."""
    visitors = {account_id for account_id, _ in visits_in(events)}
    visitors |= {one.account_id for one in events if isinstance(one, AccountDeleted)}
    movers = {one.account_id for one in events if isinstance(one, WhereaboutsChanged)}
    plays = {play: f"{figure_plays.name} {play[1]}" for play in plays_in(events)}
    tally = Tally(plays={play for play, item in plays.items() if notes.get(play[0], item)})
    for one in visitors:
        tally.visits[one] = set(map(date.fromisoformat, notes.get(one, figure_visits.name, ())))
    for one in movers:
        if (since_ms := notes.get(one, figure_waits.name)) is not None:
            tally.waiting[one] = since_ms

    for event in events:
        tally.take(event)

    for one in visitors:
        notes.put(one, figure_visits.name, sorted(tally.visits[one]) or None)
    for one in movers:
        notes.put(one, figure_waits.name, tally.waiting.get(one))
    for (one, _), item in plays.items():
        notes.put(one, item, 1)
    for (day, measure, part), amount in tally.counts.items():
        notes.add(day, f"{figures.name} {measure} {part}", amount)


async def _compare(stored: _Rows, heard: Slice) -> list[_Row]:
    due: _Rows = {}
    for subject, item, value in heard.notes():
        table, *key = item.split(" ", 2)
        if table == figure_visits.name:
            due |= {(table, subject, day): 1 for day in value}
        else:
            due[table, subject, *key] = value
    return side_by_side(stored, due, 0)


def _describe(row: _Row) -> list[str]:
    (table, *key), stored, due = row
    if table == figures.name:
        day, measure, part = key
        name = " ".join(filter(None, (measure, part, day and f"on {day}")))
        return [f"the figure {name} is {stored}, but the feed gives {due}; rebuild `figures`"]
    return [f"{table} is wrong about account {' on '.join(key)}; rebuild `figures`"]


def _mend(transaction: Transaction, row: _Row) -> None:
    (name, *key), stored, due = row
    store.lock(transaction)
    if name == figures.name:
        store.add(transaction, {Count(*key): due - stored})
        return
    table = _MARKS.get(name, figure_waits)
    # A wait that has begun since the snapshot has another time, and so stays.
    as_stored, as_due = (key, key) if name in _MARKS else ([*key, stored], [*key, due])
    is_stored = (column == value for column, value in zip(table.c, as_stored, strict=True))
    if stored:
        transaction.execute(table.delete().where(*is_stored))
    if due:
        transaction.execute(
            transaction.insert(table).values(tuple(as_due)).on_conflict_do_nothing()
        )


_SCOPE: Final = Scope(
    "figures",
    [
        rows_by(figures.c.day),
        *(rows_by(one.c.account_id) for one in (figure_waits, *_MARKS.values())),
    ],
    fold=Fold(EVENTS, _take),
)
FIGURES: Final = Projection(_SCOPE, _read, _compare, _describe, _mend, consumer=store.CONSUMER)
