"""The figures as they are stored, beside a recount from the first event.

The wallet's audit checks each LedgerPosted, so chips that pass both audits agree with the ledger.
"""

from typing import Final

from sqlalchemy import select

from pisti_integrity.figures import store
from pisti_integrity.figures.rules.measures import Count
from pisti_integrity.figures.rules.tally import EVENTS, Tally
from pisti_integrity.schema import figure_plays, figure_visits, figure_waits, figures
from pisti_platform.inspection import Heard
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


async def _compare(stored: _Rows, heard: Heard) -> list[_Row]:
    tally = Tally()
    for kind in EVENTS:
        async for event in heard.events(kind):
            tally.take(event)
    due: _Rows = {(figures.name, *key): value for key, value in tally.counts.items()}
    due |= {(figure_waits.name, one): since_ms for one, since_ms in tally.waiting.items()}
    due |= {(figure_plays.name, one, day.isoformat()): 1 for one, day in tally.plays}
    for account_id, days in tally.visits.items():
        due |= {(figure_visits.name, account_id, day.isoformat()): 1 for day in days}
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


FIGURES: Final = Projection(_read, _compare, _describe, _mend, consumer=store.CONSUMER)
