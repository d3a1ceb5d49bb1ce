"""Checks every match's log against the rules, its seeds, its projection and what was published.

A fault names a place in the log and never a card, since the match may still be running.
"""

import marshal
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from typing import Any, Final

from google.protobuf.message import Message
from sqlalchemy import select, text

from pisti_contracts.matchmaking_pb2 import TableCalledOff, TableFormed
from pisti_contracts.table_pb2 import (
    HandEnded,
    HandStarted,
    MatchSealed,
    SeatVacated,
    TableClosed,
    TableOpened,
    TableSpec,
)
from pisti_contracts.wallet_pb2 import HoldOverdue
from pisti_matchlog.checks import step_fault, steps_that_fold
from pisti_matchlog.entries import Entry
from pisti_matchlog.seal import seal_of
from pisti_matchlog.state import Step
from pisti_platform.auditing.scopes import (
    Rows,
    Scope,
    about_tables,
    by_key,
    rows_by,
    shared,
    stream,
)
from pisti_platform.auditing.slice import Emitted, Slice
from pisti_platform.auditing.slicing import faults_in
from pisti_platform.ids import shard_of
from pisti_platform.inspection import Inspection
from pisti_platform.projections import projection_faults
from pisti_platform.storage.database import Transaction
from pisti_table import schema
from pisti_table.consumers import ORDERS
from pisti_table.log import late_seals
from pisti_table.log import store as log_store
from pisti_table.log.publications import publication
from pisti_table.orders import store as orders
from pisti_table.rebuild import MARKS
from pisti_table.schema import matches

_PUBLISHED: Final = (TableOpened, HandStarted, HandEnded, SeatVacated, TableClosed)
_Published = tuple[type[Message], Emitted]


def _logs(transaction: Transaction) -> Iterator[tuple[Any, ...]]:
    """Of those that have rows, and so can still change. Most are running."""
    for (table_id,) in stream(transaction, select(schema.match_log.c.table_id).distinct()):
        entries = [tuple(entry) for entry in log_store.read_log(transaction, table_id)]
        yield table_id, table_id, marshal.dumps(entries, 2)


_LOGS: Final = Scope(
    "logs",
    [
        Rows("logs", ("table_id", "entries"), _logs, key=["table_id"]),
        rows_by(schema.sealed_logs.c.table_id),
        rows_by(matches.c.table_id),
        # A match that waits for its seal keeps its slice from being passed.
        shared(schema.seals_checked, is_watched=False),
    ],
    by_key(*_PUBLISHED, MatchSealed),
)
_ORDERS: Final = Scope(
    "orders",
    [rows_by(schema.orders.c.table_id)],
    about_tables(TableOpened, TableFormed, TableCalledOff, HoldOverdue),
)


async def audit(inspection: Inspection) -> AsyncIterator[str]:
    for scope, check in ((_LOGS, _log_faults), (_ORDERS, _order_faults)):
        async for fault in faults_in(inspection, scope, check):
            yield fault
    async for fault in projection_faults(inspection, MARKS):
        yield fault


async def _order_faults(heard: Slice) -> AsyncIterator[str]:
    waiting = heard.read(orders.read_all)
    for order in waiting:
        if order.failures >= orders.STUCK_AFTER_FAILURES:
            yield f"table {order.table_id}: the order {order.kind} keeps failing: {order.error}"
    on_their_way = {order.table_id for order in waiting if order.spec}
    opened = {one.spec.table_id: one.spec async for one in heard.published(TableOpened)}
    async for formed in heard.events(TableFormed):
        table_id = formed.spec.table_id
        if table_id not in on_their_way and not _is_as_formed(opened.get(table_id), formed.spec):
            yield f"table {table_id} was not opened as it was formed"
    called_off = {one.spec.table_id async for one in heard.events(TableCalledOff, ORDERS)}
    called_off |= {one.spec.table_id async for one in heard.events(HoldOverdue, ORDERS)}
    for table_id in sorted(called_off - opened.keys() - on_their_way):
        yield f"table {table_id} was called off, but is neither open nor void"


def _is_as_formed(opened: TableSpec | None, formed: TableSpec) -> bool:
    # The first release calls a table off by an `open_by_ms` of 0.
    if opened and not (opened.open_by_ms and formed.open_by_ms):
        formed.open_by_ms = opened.open_by_ms
    return opened == formed


async def _log_faults(part: Slice) -> AsyncIterator[str]:
    published: defaultdict[str, list[_Published]] = defaultdict(list)
    for event in _PUBLISHED:
        for one in part.emitted(event):
            published[one.key].append((event, one))
    sealed: defaultdict[str, list[Emitted]] = defaultdict(list)
    for one in part.emitted(MatchSealed):
        sealed[one.key].append(one)
    logs = dict(part.read(Transaction.execute, text("SELECT * FROM logs")).all())
    rows = {row.table_id: row._asdict() for row in part.read(Transaction.execute, select(matches))}
    packed = set(part.read(Transaction.execute, select(schema.sealed_logs.c.table_id)).scalars())
    # Shard by shard, as the archive has them.
    for shard, table_id in sorted(
        (shard_of(one), one) for one in {*logs, *packed, *rows, *published, *sealed}
    ):
        entries: list[Entry] = []
        if table_id in logs:
            entries = [Entry(*one) for one in marshal.loads(logs[table_id])]
        elif table_id in packed:
            entries = await part.database.part_of(shard).read(log_store.read_log, table_id)
        in_order = sorted(published[table_id], key=lambda one: one[1])
        for fault in _table_faults(part, entries, rows.get(table_id), in_order, sealed[table_id]):
            yield f"table {table_id}: {fault}"


def _table_faults(
    part: Slice,
    entries: Sequence[Entry],
    row: Mapping[str, Any] | None,
    published: Sequence[_Published],
    sealed: Sequence[Emitted],
) -> Iterator[str]:
    if not entries or [entry.position for entry in entries] != list(range(1, len(entries) + 1)):
        yield "entries are missing from its log"
        return
    steps = steps_that_fold(entries)
    if len(steps) < len(entries):
        yield f"entry {len(steps) + 1} cannot be read, or breaks the rules"
        return
    for step in steps:
        if fault := step_fault(step):
            yield f"entry {step.entry.position}: {fault}"

    if row != log_store.summary(steps[-1].after):
        yield "its projected score differs from its log"
    if not _agree([event for step in steps if (event := publication(step)) is not None], published):
        yield "what was published differs from its log"
    if fault := _seal_fault(part, steps, published, sealed):
        yield fault


def _agree(due: Sequence[Message], published: Sequence[_Published]) -> bool:
    """Earlier releases publish no hand's start or end, and fewer fields of two events."""
    left = list(reversed(published))
    for event in due:
        forms = [event]
        if isinstance(event, TableClosed):
            forms.append(TableClosed(spec=event.spec, outcome=event.outcome))
        elif isinstance(event, SeatVacated):
            forms.append(SeatVacated(table_id=event.table_id, account_id=event.account_id))
        if left and any(_holds(*left[-1], form) for form in forms):
            left.pop()
        elif not isinstance(event, HandStarted | HandEnded):
            return False
    return not left


def _seal_fault(
    part: Slice, steps: Sequence[Step], published: Sequence[_Published], sealed: Sequence[Emitted]
) -> str | None:
    """Until the search for unsealed matches has passed one, its seal is on its way."""
    table = steps[-1].after
    if table.outcome is None or table.outcome.void_reason:
        return f"it is sealed, though it is {table.status}" if sealed else None
    if not sealed:
        part.check_again()
        checked = part.read(late_seals.checked)
        is_checked = any(last.position <= checked.get(last.shard, 0) for _, last in published[-1:])
        return "it has no seal" if is_checked else None
    if len(sealed) > 1:
        return f"it has {len(sealed)} seals"
    due = seal_of(table.spec, table.outcome, [step.entry for step in steps])
    return None if _holds(MatchSealed, sealed[0], due) else "its seal differs from its log"


def _holds(kind: type[Message], stored: Emitted, event: Message) -> bool:
    return isinstance(event, kind) and event == kind.FromString(stored.payload)
