"""Checks every match's log against the rules, its seeds, its projection and what was published.

A fault names a place in the log and never a card, since the match may still be running.
"""

from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from typing import Final

from google.protobuf.message import Message
from sqlalchemy import select

from pisti_contracts.matchmaking_pb2 import TableCalledOff, TableFormed
from pisti_contracts.platform_pb2 import Envelope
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
from pisti_matchlog.seal import seal_of
from pisti_matchlog.state import Step
from pisti_platform.inspection import Inspection
from pisti_platform.projections import projection_faults
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Transaction
from pisti_table.consumers import ORDERS
from pisti_table.log import late_seals
from pisti_table.log import store as log_store
from pisti_table.log.publications import publication
from pisti_table.orders import store as orders
from pisti_table.rebuild import MARKS
from pisti_table.schema import matches

# Fewer can come from an outage.
_STUCK_AFTER_FAILURES: Final = 5


async def audit(inspection: Inspection) -> AsyncIterator[str]:
    for fault in await inspection.database.read(_log_faults):
        yield fault
    async for fault in _order_faults(inspection):
        yield fault
    async for fault in projection_faults(inspection, MARKS):
        yield fault


async def _order_faults(inspection: Inspection) -> AsyncIterator[str]:
    earlier, heard_formed = await inspection.snapshot(orders.read_all)
    waiting, heard = await inspection.snapshot(orders.read_all, ORDERS)
    for order in waiting:
        if order.failures >= _STUCK_AFTER_FAILURES:
            yield f"table {order.table_id}: the order {order.kind} keeps failing: {order.error}"
    on_their_way = {order.table_id for order in (*earlier, *waiting) if order.spec}
    opened = {one.spec.table_id: one.spec async for one in inspection.published(TableOpened)}
    async for formed in heard_formed.events(TableFormed):
        table_id = formed.spec.table_id
        if table_id not in on_their_way and not _is_as_formed(opened.get(table_id), formed.spec):
            yield f"table {table_id} was not opened as it was formed"
    called_off = {one.spec.table_id async for one in heard.events(TableCalledOff)}
    called_off |= {one.spec.table_id async for one in heard.events(HoldOverdue)}
    for table_id in sorted(called_off - opened.keys() - on_their_way):
        yield f"table {table_id} was called off, but is neither open nor void"


def _is_as_formed(opened: TableSpec | None, formed: TableSpec) -> bool:
    # The first release calls a table off by an `open_by_ms` of 0.
    if opened and not (opened.open_by_ms and formed.open_by_ms):
        formed.open_by_ms = opened.open_by_ms
    return opened == formed


def _log_faults(transaction: Transaction) -> list[str]:
    published: defaultdict[str, list[Envelope]] = defaultdict(list)
    sealed: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for envelope in outbox.read_all(transaction, "table"):
        if envelope.type == MatchSealed.DESCRIPTOR.full_name:
            # Only where it lies, as all seals together are larger than all logs.
            sealed[envelope.key].append((envelope.shard, envelope.position))
        else:
            published[envelope.key].append(envelope)
    checked = late_seals.checked(transaction)
    return [
        f"table {table_id}: {fault}"
        for table_id in sorted({*log_store.table_ids(transaction), *published, *sealed})
        for fault in _table_faults(
            transaction, table_id, published[table_id], sealed[table_id], checked
        )
    ]


def _table_faults(
    transaction: Transaction,
    table_id: str,
    published: Sequence[Envelope],
    sealed_at: Sequence[tuple[int, int]],
    checked: Mapping[int, int],
) -> Iterator[str]:
    entries = log_store.read_log(transaction, table_id)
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

    row = transaction.execute(select(matches).where(matches.c.table_id == table_id)).first()
    if row is None or row._asdict() != log_store.summary(steps[-1].after):
        yield "its projected score differs from its log"
    if not _agree([event for step in steps if (event := publication(step)) is not None], published):
        yield "what was published differs from its log"
    is_checked = any(last.position <= checked.get(last.shard, 0) for last in published[-1:])
    if fault := _seal_fault(transaction, steps, sealed_at, is_checked=is_checked):
        yield fault


def _agree(due: Sequence[Message], published: Sequence[Envelope]) -> bool:
    """Earlier releases publish no hand's start or end, and fewer fields of two events."""
    left = list(reversed(published))
    for event in due:
        forms = [event]
        if isinstance(event, TableClosed):
            forms.append(TableClosed(spec=event.spec, outcome=event.outcome))
        elif isinstance(event, SeatVacated):
            forms.append(SeatVacated(table_id=event.table_id, account_id=event.account_id))
        if left and any(_holds(left[-1], form) for form in forms):
            left.pop()
        elif not isinstance(event, HandStarted | HandEnded):
            return False
    return not left


def _seal_fault(
    transaction: Transaction,
    steps: Sequence[Step],
    sealed_at: Sequence[tuple[int, int]],
    *,
    is_checked: bool,
) -> str | None:
    """Until the search for unsealed matches has passed one, its seal is on its way."""
    table = steps[-1].after
    if table.outcome is None or table.outcome.void_reason:
        return f"it is sealed, though it is {table.status}" if sealed_at else None
    if not sealed_at:
        return "it has no seal" if is_checked else None
    if len(sealed_at) > 1:
        return f"it has {len(sealed_at)} seals"
    envelope = outbox.read_one(transaction, "table", *sealed_at[0])
    due = seal_of(table.spec, table.outcome, [step.entry for step in steps])
    return None if envelope and _holds(envelope, due) else "its seal differs from its log"


def _holds(envelope: Envelope, event: Message) -> bool:
    is_its_type = envelope.type == event.DESCRIPTOR.full_name
    return is_its_type and event == type(event).FromString(envelope.payload)
