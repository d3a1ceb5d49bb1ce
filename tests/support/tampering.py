"""Changes to stored data that no service would make."""

import sqlite3
from contextlib import closing

from pisti_platform.storage.sqlite import database_file


def tamper(system, service, statement, *values):
    """As someone who holds the file would, since the database itself refuses."""
    with closing(sqlite3.connect(database_file(system.data, service))) as connection, connection:
        triggers = connection.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        for (trigger,) in triggers.fetchall():
            connection.execute(f"DROP TRIGGER {trigger}")
        return connection.execute(statement, values).fetchall()
