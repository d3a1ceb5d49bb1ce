"""Appending to match logs and reading them back."""

from collections.abc import Collection, Sequence
from typing import Any, Final, NamedTuple

from sqlalchemy import bindparam, cast, exists, select, text, union

from pisti_contracts import matchlog_pb2 as ev
from pisti_contracts.table_pb2 import MatchSealed
from pisti_matchlog.entries import Entry
from pisti_matchlog.state import Step, Table
from pisti_platform.ids import shard_of
from pisti_platform.storage.database import Transaction
from pisti_table.log import fence
from pisti_table.log.publications import publication
from pisti_table.schema import match_log, matches, sleepers

_PROJECTED: Final = (ev.Opened, ev.HandScored, ev.Ended)
# Cast, as SQLite lets an edit by hand put any type in any column.
_LOG: Final = (
    select(*(cast(match_log.c[field], match_log.c[field].type) for field in Entry._fields))
    .where(match_log.c.table_id == bindparam("table_id"))
    .order_by(match_log.c.position)
)
_ENDED_AT: Final = select(matches.c.ended_at_ms).where(matches.c.table_id == bindparam("table_id"))
_MARK_SEALED: Final = text(
    "INSERT INTO seals (table_id) VALUES (:table_id) ON CONFLICT DO NOTHING RETURNING table_id"
)


class Append(NamedTuple):
    table_id: str
    # Of the lease under which the table was loaded.
    epoch: int
    steps: Sequence[Step]
    trace: str = ""
    # If the steps end a match that was played.
    seal: MatchSealed | None = None


def append(transaction: Transaction, appends: Sequence[Append]) -> list[bool]:
    """Says for each whether it was written. One is not if its lease has a new owner."""
    epochs = fence.epochs(transaction, (pending.table_id for pending in appends))
    owned = [epochs[pending.table_id] == pending.epoch for pending in appends]

    entries: list[tuple[object, ...]] = []
    changed: dict[str, Table] = {}
    for (table_id, _, steps, trace, seal), is_owned in zip(appends, owned, strict=True):
        for step in steps if is_owned else ():
            entries.append((table_id, *step.entry))
            if isinstance(step.event, ev.CardPlayed):
                continue
            if isinstance(step.event, _PROJECTED):
                changed[table_id] = step.after
            if (event := publication(step)) is not None:
                transaction.trace = trace
                transaction.emit(table_id, event)
        if is_owned and seal is not None:
            publish_seal(transaction, seal)
    transaction.insert_rows(match_log, entries)
    project(transaction, *changed.values())
    return owned


def publish_seal(transaction: Transaction, seal: MatchSealed) -> None:
    """Unless the match has one."""
    if transaction.execute(_MARK_SEALED, table_id=seal.table_id).first():
        transaction.emit(seal.table_id, seal)


def summary(table: Table) -> dict[str, Any]:
    """The table's row in `matches`, in the order of its columns."""
    return {
        "table_id": table.spec.table_id,
        "shard": shard_of(table.spec.table_id),
        "hands": len(table.match.sheets) if table.match else 0,
        "total_0": table.totals[0],
        "total_1": table.totals[1],
        "winner": table.match.winner if table.match else None,
        "ended_at_ms": table.outcome.ended_at_ms if table.outcome else None,
    }


def project(transaction: Transaction, *tables: Table) -> None:
    rows = [tuple(summary(table).values()) for table in tables]
    transaction.insert_rows(matches, rows, replacing=True)


def read_log(transaction: Transaction, table_id: str) -> list[Entry]:
    return [Entry(*row) for row in transaction.execute(_LOG, table_id=table_id).all()]


def read_match(transaction: Transaction, table_id: str) -> tuple[list[Entry], bool]:
    """The log, and whether the projection says that the match has ended."""
    ended_at_ms = transaction.execute(_ENDED_AT, table_id=table_id).scalar()
    return read_log(transaction, table_id), ended_at_ms is not None


def live_table_ids(transaction: Transaction, shards: Collection[int]) -> list[str]:
    """Less the practices that sleep."""
    live = select(matches.c.table_id).where(
        matches.c.ended_at_ms.is_(None),
        matches.c.shard.in_(shards),
        ~exists().where(sleepers.c.table_id == matches.c.table_id),
    )
    return list(transaction.execute(live).scalars())


def table_ids(transaction: Transaction) -> list[str]:
    """Of every table that has a log or a projected row."""
    stored = union(select(match_log.c.table_id), select(matches.c.table_id))
    return list(transaction.execute(stored).scalars())
