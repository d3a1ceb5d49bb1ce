"""Appending to match logs and reading them back."""

from collections.abc import Collection, Sequence
from operator import attrgetter
from typing import Any, Final, NamedTuple

from sqlalchemy import Select, bindparam, cast, exists, select, union
from sqlalchemy import Table as SqlTable

from pisti_contracts import matchlog_pb2 as ev
from pisti_matchlog.entries import Entry
from pisti_matchlog.state import Step, Table
from pisti_platform.ids import shard_of
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.statements import is_among
from pisti_table.log import fence, sealed, tail
from pisti_table.log.publications import publication
from pisti_table.schema import log_tail, match_log, matches, sealed_logs, sleepers

_PROJECTED: Final = (ev.Opened, ev.HandScored, ev.Ended)


def _entry_of(table: SqlTable) -> Select[*tuple[Any, ...]]:
    """Cast, as SQLite lets an edit by hand put any type in any column."""
    fields = (cast(table.c[field], table.c[field].type).label(field) for field in Entry._fields)
    return select(*fields).where(table.c.table_id == bindparam("table_id"))


_FILED: Final = _entry_of(match_log).order_by(match_log.c.position)
_UNFILED: Final = _entry_of(log_tail).where(tail.IS_UNFILED).order_by(log_tail.c.id)
_ENDED_AT: Final = select(matches.c.ended_at_ms).where(matches.c.table_id == bindparam("table_id"))
_STORED: Final = union(
    *(
        select(one.c.table_id).where(is_among(one.c.table_id, "table_ids"))
        for one in (match_log, sealed_logs, matches)
    )
)


class Append(NamedTuple):
    table_id: str
    # Of the lease under which the table was loaded.
    epoch: int
    steps: Sequence[Step]
    trace: str = ""


def append(transaction: Transaction, appends: Sequence[Append]) -> list[bool]:
    """Says for each whether it was written. One is not if its lease has a new owner."""
    epochs = fence.epochs(transaction, (pending.table_id for pending in appends))
    owned = [epochs[pending.table_id] == pending.epoch for pending in appends]

    logs: list[tuple[str, list[Entry]]] = []
    changed: dict[str, Table] = {}
    for (table_id, _, steps, trace), is_owned in zip(appends, owned, strict=True):
        if not (is_owned and steps):
            continue
        logs.append((table_id, [step.entry for step in steps]))
        for step in steps:
            if isinstance(step.event, ev.CardPlayed):
                continue
            if isinstance(step.event, _PROJECTED):
                changed[table_id] = step.after
            if (event := publication(step)) is not None:
                transaction.trace = trace
                transaction.emit(table_id, event)
    tail.append(transaction, logs)
    project(transaction, *changed.values())
    return owned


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
    """Wherever it lies. A row that was put in beside a sealed log shows too, as the fault it is."""
    rows = list(map(Entry._make, transaction.execute(_FILED, table_id=table_id).all()))
    if (entries := sealed.read(transaction, table_id)) is not None:
        return entries + rows
    if rows:  # No log begins in the tail.
        unfiled = transaction.execute(_UNFILED, table_id=table_id, shard=shard_of(table_id))
        rows += map(Entry._make, unfiled.all())
    return sorted(rows, key=attrgetter("position"))


def read_match(transaction: Transaction, table_id: str) -> tuple[list[Entry], bool]:
    """The log, and whether the projection says that the match has ended."""
    ended_at_ms = transaction.execute(_ENDED_AT, table_id=table_id).scalar()
    return read_log(transaction, table_id), ended_at_ms is not None


def stored_among(transaction: Transaction, table_ids: Sequence[str]) -> set[str]:
    """Those that have a log or a projected row."""
    return set(transaction.execute(_STORED, table_ids=table_ids).scalars())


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
    stored = union(*(select(one.c.table_id) for one in (match_log, sealed_logs, matches)))
    return list(transaction.execute(stored).scalars())
