"""Writing whole rows by their primary key, with statements that are built once."""

from collections.abc import Mapping, Sequence
from functools import cache

from sqlalchemy import Executable, Table
from sqlalchemy.dialects import postgresql, sqlite

from pisti_platform.storage.database import Transaction

Rows = Sequence[Mapping[str, object]]


def put(transaction: Transaction, table: Table, rows: Rows) -> None:
    """Each row replaces the one with its key."""
    if rows:
        transaction.connection.execute(_upsert(table, transaction.is_postgres), rows)


@cache
def _upsert(table: Table, is_postgres: bool) -> Executable:
    insert = postgresql.insert(table) if is_postgres else sqlite.insert(table)
    changes = {one.name: insert.excluded[one.name] for one in table.c if not one.primary_key}
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes)
