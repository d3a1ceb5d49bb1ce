"""Reads what is stored of a table that is not in memory. A crowd of new tables shares its reads."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from pisti_matchlog.entries import Entry
from pisti_platform.batcher import Batcher
from pisti_platform.ids import shard_of
from pisti_platform.storage.database import Database, Transaction
from pisti_platform.storage.one_statement import one_statement
from pisti_table.log import store as log_store
from pisti_table.log import voids
from pisti_table.orders import store as orders

T = TypeVar("T")


class Found(NamedTuple):
    entries: list[Entry]
    has_ended: bool
    is_voided: bool
    # The accounts whose seats were revoked before the table opened.
    leavers: list[str]


class StoredTables:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._exists = {part: _shared(part, _exist) for part in database.parts}
        self._unopened = _shared(database, _read_unopened)

    async def find(self, table_id: str) -> Found:
        part = self._database.part_of(shard_of(table_id))
        if not await self._exists[part].ask(table_id):
            return await self._unopened.ask(table_id)
        # Alone, since a finished log may have to come from the archive.
        found = await part.read(_read, table_id)
        # Orders and voids lie in the main database. A running match needs neither.
        if part is not self._database.parts[0] and (found.has_ended or not found.entries):
            return await self._database.read(_add_what_was_heard, table_id, found)
        return found


def _shared(
    database: Database, read: Callable[[Transaction, list[str]], list[T]]
) -> Batcher[str, T]:
    return Batcher(lambda table_ids: database.read(read, table_ids))


@one_statement
def _exist(transaction: Transaction, table_ids: list[str]) -> list[bool]:
    stored = log_store.stored_among(transaction, table_ids)
    return [table_id in stored for table_id in table_ids]


def _read_unopened(transaction: Transaction, table_ids: list[str]) -> list[Found]:
    voided, leavers = voids.among(transaction, table_ids), orders.leavers(transaction, table_ids)
    return [Found([], False, table_id in voided, leavers[table_id]) for table_id in table_ids]


def _read(transaction: Transaction, table_id: str) -> Found:
    entries, has_ended = log_store.read_match(transaction, table_id)
    return _add_what_was_heard(transaction, table_id, Found(entries, has_ended, False, []))


def _add_what_was_heard(transaction: Transaction, table_id: str, found: Found) -> Found:
    leavers = [] if found.entries else orders.leavers(transaction, [table_id])[table_id]
    return found._replace(is_voided=voids.is_voided(transaction, table_id), leavers=leavers)
