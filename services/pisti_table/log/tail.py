"""The newest entries of all tables, in the order in which they came.

SQLite writes every page that a commit touches, and `match_log` has each table on pages of its own.
So a commit appends to `log_tail`, and the entries are filed in `match_log` later, many to a page.
PostgreSQL appends to its own log anyway, and has a tail only just after a restore from SQLite.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final
from weakref import WeakKeyDictionary

from sqlalchemy import Engine, bindparam, func, select, text

from pisti_matchlog.entries import Entry
from pisti_platform.ids import SHARDS, shard_of
from pisti_platform.storage.database import Transaction
from pisti_table.schema import log_tail, log_tail_marks, match_log

# After so many entries the next shard is filed. So the tail holds about 16 times as many.
# Plays wait for the filing, which writes a page for each table. With 1,024 that took 40 ms.
_ENTRIES_A_TURN: Final = 128

_MARK: Final = select(log_tail_marks.c.id).where(log_tail_marks.c.shard == bindparam("shard"))
# Takes `shard`. Rows up to the mark are in `match_log` too.
IS_UNFILED: Final = (log_tail.c.id > func.coalesce(_MARK.scalar_subquery(), 0)) & (
    log_tail.c.shard == bindparam("shard")
)
_LAST_ID: Final = select(func.max(log_tail.c.id))
_MARKS: Final = select(log_tail_marks)
_FILE: Final = text(
    "INSERT INTO match_log SELECT table_id, position, at_ms, name, version, body FROM log_tail "
    "WHERE id > :mark AND shard = :shard "
    "AND NOT EXISTS (SELECT 1 FROM sealed_logs WHERE table_id = log_tail.table_id) "
    "ORDER BY table_id, position ON CONFLICT DO NOTHING"
)
_TRIM: Final = log_tail.delete().where(log_tail.c.id <= bindparam("last"))
_LAST_POSITIONS: Final = select(
    select(func.max(match_log.c.position))
    .where(match_log.c.table_id == bindparam("table_id"))
    .scalar_subquery(),
    select(func.max(log_tail.c.position))
    .where(IS_UNFILED, log_tail.c.table_id == bindparam("table_id"))
    .scalar_subquery(),
)


class OutOfStep(Exception):
    """Entries do not follow on the stored log, so whoever made them had a stale copy."""


@dataclass
class _Written:
    """What this process has written. It only saves looking, so it need not be rolled back."""

    last_positions: dict[str, int] = field(default_factory=dict)
    since_filing: int = 0
    in_all: int = 0


_written: Final[WeakKeyDictionary[Engine, _Written]] = WeakKeyDictionary()


def append(transaction: Transaction, logs: Sequence[tuple[str, Sequence[Entry]]]) -> None:
    """Takes table ids, each with its next entries."""
    if transaction.is_postgres:
        rows = [(table_id, *entry) for table_id, entries in logs for entry in entries]
        transaction.insert_rows(match_log, rows)
        return
    written = _written.setdefault(transaction.connection.engine, _Written())
    first: list[tuple[object, ...]] = []
    later: list[tuple[object, ...]] = []
    reached: dict[str, int] = {}
    for table_id, entries in logs:
        passed = entries[0].position - 1
        # A log begins in `match_log`, whose key keeps it from beginning twice.
        if not passed:
            first += [(table_id, *entry) for entry in entries]
        else:
            # The tail has no such key.
            known = reached.get(table_id) or written.last_positions.get(table_id)
            if passed != known and (
                table_id in reached or passed != _last_position(transaction, table_id)
            ):
                raise OutOfStep(table_id)
            shard = shard_of(table_id)
            later += [(None, shard, table_id, *entry) for entry in entries]
        reached[table_id] = entries[-1].position
    transaction.insert_rows(match_log, first)
    transaction.insert_rows(log_tail, later)
    written.last_positions |= reached
    for table_id, entries in logs:
        if entries[-1].name == "ended":
            written.last_positions.pop(table_id, None)
    written.since_filing += len(later)
    written.in_all += len(later)
    if written.since_filing >= _ENTRIES_A_TURN:
        written.since_filing = 0
        file_next_shard(transaction)


def appended(transaction: Transaction) -> int:
    """How many entries this process has put in the tail."""
    return _written.get(transaction.connection.engine, _Written()).in_all


def is_empty(transaction: Transaction) -> bool:
    return transaction.execute(_LAST_ID).scalar() is None


def fit_marks(transaction: Transaction) -> None:
    """A backup of moved shards can have a mark beyond the last row, which would hide new rows."""
    last_id = transaction.execute(_LAST_ID).scalar() or 0
    beyond = log_tail_marks.update().where(log_tail_marks.c.id > last_id)
    transaction.execute(beyond.values(id=last_id))


def file_next_shard(transaction: Transaction) -> None:
    """Files the shard that has waited longest, and drops the rows that all shards have passed."""
    transaction.lock("log tail")
    if (last_id := transaction.execute(_LAST_ID).scalar()) is None:
        return
    marks = dict.fromkeys(range(SHARDS), 0) | dict(transaction.execute(_MARKS).all())
    shard = min(marks, key=marks.__getitem__)
    transaction.execute(_FILE, shard=shard, mark=marks[shard])
    transaction.insert_rows(log_tail_marks, [(shard, last_id)], replacing=True)
    marks[shard] = last_id
    transaction.execute(_TRIM, last=(passed := min(marks.values())))
    if passed == last_id:  # In an empty tail the ids begin again.
        transaction.execute(log_tail_marks.delete())


def _last_position(transaction: Transaction, table_id: str) -> int | None:
    values = {"table_id": table_id, "shard": shard_of(table_id)}
    filed, unfiled = transaction.execute(_LAST_POSITIONS, **values).one()
    # With no row filed, the log is sealed or never began.
    return filed and max(filed, unfiled or 0)
