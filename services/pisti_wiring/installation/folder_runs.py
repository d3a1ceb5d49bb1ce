"""Records the runs of a data folder's databases, and counts each commit that changes one."""

import asyncio
import sqlite3
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, Final

from sqlalchemy import Connection, text

from pisti_platform.storage.database import Database, Transaction, Unit, Write
from pisti_platform.storage.migrate import migrate
from pisti_platform.storage.sqlite import database_file
from pisti_wiring.installation import folder_notes, runs
from pisti_wiring.installation.folder_check import header_for
from pisti_wiring.installation.folder_notes import Notes
from pisti_wiring.installation.runs import Mark, Marks

_COUNT: Final = "UPDATE runs SET commits = ?, seen = ? WHERE number = ?"


class FolderRuns:
    """For the one process that holds the folder's lock."""

    def __init__(self, data: Path, notes: Notes, key_digest: str) -> None:
        self._data = data
        self._notes = notes
        self._key_digest = key_digest
        self._file = folder_notes.open_for_writing(data)
        # Read by the writers' threads.
        self._seen = runs.as_json(notes.marks)
        # The highest count given out. Its commit may be under way, or have failed.
        self._counted: Marks = {}

    def close(self) -> None:
        self._file.close()

    async def begin(self, database: Database) -> None:
        """Migrates the database, and counts its commits from now on."""
        service, marks = database.service, dict(self._notes.marks)
        mark = await database.write(migrate_and_begin, service, marks, self._key_digest)
        self._counted[service] = mark
        if await asyncio.to_thread(_checkpoint, database_file(self._data, service)):
            self._notes.checkpointed[service] = mark.number
        self._note(service, mark)
        database.count_commit = partial(self._count_commit, service)

    async def _count_commit(self, service: str, write: Write, unit: Unit) -> Any:
        counted: Mark | None = None

        def count(connection: Connection) -> Any:
            nonlocal counted
            # The driver itself, as this is on the path of a play.
            driver: Any = connection.connection.driver_connection
            changes = driver.total_changes
            result, counted = unit(connection), None
            if driver.total_changes != changes:
                last = self._counted[service]
                counted = self._counted[service] = last._replace(commits=last.commits + 1)
                connection.exec_driver_sql(_COUNT, (counted.commits, self._seen, counted.number))
            return result

        result = await write(count)
        if counted:
            self._note(service, counted)
        return result

    def _note(self, service: str, mark: Mark) -> None:
        marks = self._notes.marks
        if service not in marks or not marks[service].is_after(mark):
            marks[service] = mark
            self._seen = runs.as_json(marks)
            folder_notes.write(self._file, self._notes)


def migrate_and_begin(transaction: Transaction, service: str, seen: Marks, key_digest: str) -> Mark:
    migrate(transaction, service)
    mark = runs.begin_run(transaction, seen, key_digest)
    if not transaction.is_postgres:
        transaction.execute(text(f"PRAGMA user_version = {header_for(mark)}"))
    return mark


def _checkpoint(file: Path) -> bool:
    """False if some of the WAL is not in the main file, as when a backup is reading."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(file)) as connection:
        is_busy, written, copied = connection.execute("PRAGMA wal_checkpoint").fetchone()
        return not is_busy and bool(written == copied)
    return False
