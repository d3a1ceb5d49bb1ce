"""Changes to stored data that no service would make."""

import sqlite3
from contextlib import closing

from pisti_contracts.packing import unpack
from pisti_contracts.table_pb2 import MatchSealed
from pisti_matchlog.entries import from_stored
from pisti_platform.storage.sqlite import database_file
from pisti_platform.topics import topic_of

_SEALED = (
    "SELECT table_id, coalesce(packed, payload) FROM sealed_logs LEFT JOIN outbox "
    "ON outbox.shard = sealed_logs.shard + ? AND position = seal_position"
)
_FILE_THE_TAIL = (
    "INSERT OR IGNORE INTO match_log SELECT table_id, position, at_ms, name, version, body "
    "FROM log_tail WHERE table_id IN (SELECT table_id FROM match_log)"
)


def tamper(system, service, statement, *values, as_rows=True):
    """As someone who holds the file would, since the database itself refuses.

    For a statement on `match_log`, all logs are first laid out there, as rows.
    """
    with closing(sqlite3.connect(database_file(system.data, service))) as connection, connection:
        triggers = connection.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        for (trigger,) in triggers.fetchall():
            connection.execute(f"DROP TRIGGER {trigger}")
        if as_rows and "match_log" in statement:
            _lay_out_as_rows(connection)
        return connection.execute(statement, values).fetchall()


def _lay_out_as_rows(connection):
    connection.execute(_FILE_THE_TAIL)
    sealed = connection.execute(_SEALED, [topic_of(MatchSealed).first_shard]).fetchall()
    for table_id, packed in sealed:
        rows = [(table_id, *entry) for entry in from_stored(unpack(packed).entries)]
        connection.executemany("INSERT INTO match_log VALUES (?, ?, ?, ?, ?, ?)", rows)
    for table in ("log_tail", "log_tail_marks", "sealed_logs"):
        connection.execute(f"DELETE FROM {table}")
