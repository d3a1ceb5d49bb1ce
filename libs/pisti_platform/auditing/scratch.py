"""Temporary SQLite databases, which hold on disk what would not fit in memory."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from sqlalchemy import Connection, Engine, StaticPool, create_engine

from pisti_platform.storage.database import Transaction


def open_scratch() -> sqlite3.Connection:
    """For an empty name SQLite makes a private file, which goes even if the process is killed."""
    # A database's reader thread may use it, while its owner waits for that thread.
    file = sqlite3.connect("", isolation_level=None, check_same_thread=False)
    file.execute("PRAGMA journal_mode=OFF")
    return file


@contextmanager
def as_transaction(file: sqlite3.Connection) -> Iterator[Transaction]:
    """For running a service's own queries on it."""
    with Connection(_engine(), StaticPool(lambda: file).connect()) as connection:  # type: ignore[arg-type]
        yield Transaction(connection)


@cache
def _engine() -> Engine:
    """One for all files, so that each statement is compiled once."""
    engine = create_engine("sqlite://")
    engine.connect().close()  # The first connection sets up the dialect.
    engine.dispose()
    return engine
