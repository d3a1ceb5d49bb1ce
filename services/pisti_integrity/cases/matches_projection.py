"""The list of matches as it is stored, beside what the table service has published."""

from collections import defaultdict
from typing import Final, NamedTuple

from sqlalchemy import select

from pisti_contracts.table_pb2 import TableClosed, TableOpened
from pisti_integrity import schema
from pisti_integrity.cases import matches
from pisti_integrity.cases.matches import Match
from pisti_integrity.schema import seats
from pisti_platform.auditing.scopes import (
    Scope,
    about_tables,
    rows_by,
)
from pisti_platform.auditing.slice import Slice
from pisti_platform.projections import Entry, Projection, side_by_side
from pisti_platform.storage.database import Transaction


class _Listing(NamedTuple):
    match: Match | None
    # The accounts under which it is found.
    account_ids: set[str]


_Table = Entry[str, _Listing]


async def published_matches(heard: Slice) -> dict[str, Match]:
    found = {one.spec.table_id: Match(one.spec, None) async for one in heard.events(TableOpened)}
    async for closed in heard.events(TableClosed):
        table_id = closed.spec.table_id
        found[table_id] = matches.after_closing(found.get(table_id), closed)
    return found


def _read(transaction: Transaction) -> dict[str, _Listing]:
    listed, seated = matches.as_published(transaction), defaultdict[str, set[str]](set)
    for row in transaction.execute(select(seats)):
        seated[row.table_id].add(row.account_id)
    return {one: _Listing(listed.get(one), seated[one]) for one in listed.keys() | seated.keys()}


async def _compare(stored: dict[str, _Listing], heard: Slice) -> list[_Table]:
    published = await published_matches(heard)
    due = {one: _Listing(match, set(match.account_ids)) for one, match in published.items()}
    return side_by_side(stored, due, _Listing(None, set()))


def _describe(table: _Table) -> list[str]:
    table_id, stored, due = table
    faults = []
    if stored.match != due.match:
        faults.append(f"table {table_id} is not listed as it was published")
    for account_id in sorted(stored.account_ids ^ due.account_ids):
        faults.append(
            f"table {table_id} is wrongly listed, or not listed, under account {account_id}"
        )
    return faults


def _mend(transaction: Transaction, table: _Table) -> None:
    table_id, stored, due = table
    matches.replace(transaction, table_id, stored.match, due.match)
    transaction.execute(seats.delete().where(seats.c.table_id == table_id))
    # A table that was not due may have opened since the snapshot.
    if match := due.match or matches.find(transaction, table_id):
        matches.seat(transaction, match)


_SCOPE: Final = Scope(
    "matches",
    [rows_by(schema.matches.c.table_id), rows_by(seats.c.table_id)],
    about_tables(TableOpened, TableClosed),
)
MATCHES: Final = Projection(_SCOPE, _read, _compare, _describe, _mend)
