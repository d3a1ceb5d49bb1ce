"""SQLite for one process: a file a service, one writer thread, and a few readers."""

import asyncio
import os
import shutil
import sqlite3
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, Final, TypeVar

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError, OperationalError

from pisti_platform.outages import Outage
from pisti_platform.refusals import Unavailable, unavailable
from pisti_platform.storage.database import Database

T = TypeVar("T")

# In a URI: without locks, and without the WAL.
AS_IT_LIES: Final = "mode=ro&immutable=1"

_READERS: Final = 2
_BUSY_TIMEOUT_SECONDS: Final = 5
# A disk with less room than this counts as full.
_ROOM_BYTES: Final = 256 * 1024
_TRIAL_WAIT_SECONDS: Final = 0.1
# The rest of SQLite's operational errors, such as a missing column, are faults of ours.
_OUTAGES: Final = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_READONLY,
}


def database_file(data: Path, service: str) -> Path:
    return data / f"{service}.sqlite3"


def wal_of(file: Path) -> Path:
    return file.with_name(f"{file.name}-wal")


def is_frozen(file: Path) -> bool:
    """SQLite reads by way of a WAL, which it cannot make in a read-only folder.

    Where there is none, no server has the file open, so it is whole and can be read as it lies.
    """
    return not os.access(file.parent, os.W_OK) and not wal_of(file).exists()


class SqliteDatabase(Database):
    def __init__(self, service: str, data: Path) -> None:
        super().__init__(service)
        self._file = database_file(data, service)
        self._engine = create_engine(
            "sqlite://",
            creator=self._connect,
            poolclass=NullPool,
            hide_parameters=True,
        )
        # By thread. Each keeps its own, as taking one from a pool costs more than a small read.
        self._connections: dict[int, Connection] = {}
        self._writer = ThreadPoolExecutor(1, f"{service}-writer")
        self._readers = ThreadPoolExecutor(_READERS, f"{service}-reader")
        self._outage = Outage("database failed", "database is back", service=service)

    async def problem(self) -> str | None:
        if shutil.disk_usage(self._file.parent).free < _ROOM_BYTES:
            return "The disk is full."
        # A small write can succeed among failures, so only a trial of some size ends an outage.
        if self._outage.reason:
            with suppress(Unavailable, TimeoutError):
                async with asyncio.timeout(_TRIAL_WAIT_SECONDS):
                    await self._write(self._try_writing)
        return self._outage.reason and f"{self._file.name} takes no writes: {self._outage.reason}"

    async def close(self) -> None:
        for threads in (self._writer, self._readers):
            await asyncio.to_thread(threads.shutdown)
        while self._connections:
            self._connections.popitem()[1].close()

    async def _write(self, unit: Callable[[Connection], T]) -> T:
        return await self._submit(self._writer, "BEGIN IMMEDIATE", unit)

    async def _read(self, unit: Callable[[Connection], T]) -> T:
        return await self._submit(self._readers, "BEGIN", unit)

    async def _submit(
        self, threads: ThreadPoolExecutor, begin: str, unit: Callable[[Connection], T]
    ) -> T:
        try:
            result = asyncio.get_running_loop().run_in_executor(threads, self._run, begin, unit)
        except RuntimeError:  # closed
            raise unavailable("The database") from None
        return await result

    def _run(self, begin: str, unit: Callable[[Connection], T]) -> T:
        try:
            connection = self._own_connection()
            # SQLAlchemy's own way to begin and commit costs as much as a small read.
            driver: Any = connection.connection.driver_connection
            try:
                _send(driver, begin)
                result = unit(connection)
                if driver.in_transaction:  # A trial undoes itself.
                    _send(driver, "COMMIT")
                return result
            except BaseException:
                connection.rollback()
                # A commit that fails can leave its transaction open.
                connection.connection.rollback()
                raise
        except OperationalError as error:
            if getattr(error.orig, "sqlite_errorcode", 0) & 0xFF not in _OUTAGES:
                raise
            self._outage.begin(str(error.orig))
            raise unavailable("The database") from error

    def _own_connection(self) -> Connection:
        thread = threading.get_ident()
        if thread not in self._connections:
            self._connections[thread] = self._engine.connect()
        return self._connections[thread]

    def _try_writing(self, connection: Connection) -> None:
        """With so small a cache the pages go to the disk, though nothing is committed."""
        run = connection.exec_driver_sql
        cache_size = run("PRAGMA cache_size").scalar_one()
        run("PRAGMA cache_size=1")
        try:
            run(f"CREATE TABLE trial AS SELECT zeroblob({_ROOM_BYTES})")
            run("ROLLBACK")
        finally:
            run(f"PRAGMA cache_size={cache_size}")
        self._outage.end()

    def _connect(self) -> sqlite3.Connection:
        uri = f"{self._file.absolute().as_uri()}?{AS_IT_LIES if is_frozen(self._file) else ''}"
        # With no isolation level the driver begins nothing, and `_run` chooses how to begin.
        connection = sqlite3.connect(
            uri, _BUSY_TIMEOUT_SECONDS, isolation_level=None, check_same_thread=False, uri=True
        )
        if not connection.execute("PRAGMA page_count").fetchone()[0]:
            # A commit writes whole pages, so small ones cost less.
            connection.execute("PRAGMA page_size=1024")
            connection.execute("PRAGMA auto_vacuum=INCREMENTAL")
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("PRAGMA synchronous=FULL")
        # The commit that fills the WAL waits until its pages are copied, by default 1,000.
        connection.execute("PRAGMA wal_autocheckpoint=250")
        connection.execute("PRAGMA foreign_keys=ON")
        return connection


def _send(driver: sqlite3.Connection, statement: str) -> None:
    try:
        driver.execute(statement)
    except sqlite3.Error as error:
        raise DBAPIError.instance(statement, None, error, sqlite3.Error) from error
