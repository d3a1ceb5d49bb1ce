"""Checks the projections, the remedies and the trail against what was published."""

from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterator, Sequence
from typing import NamedTuple, TypeVar

from google.protobuf.message import Message
from sqlalchemy import func, select

from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_contracts.staff_pb2 import StaffActed
from pisti_contracts.voids_pb2 import MatchVoided, RefundOrdered
from pisti_contracts.wallet_pb2 import RefundAnswered
from pisti_integrity import schema
from pisti_integrity.cases.matches import Match
from pisti_integrity.cases.matches_projection import published_matches
from pisti_integrity.rebuild import PROJECTIONS
from pisti_integrity.staff import trail_events
from pisti_platform.inspection import Inspection
from pisti_platform.projections import projection_faults
from pisti_platform.storage import outbox
from pisti_platform.storage.database import AnyRow, Transaction

M = TypeVar("M", bound=Message)


class _Snapshot(NamedTuple):
    disputants: set[str]
    # By table and account.
    unpaid: set[tuple[str, str]]
    voidings: list[MatchVoided]
    faults: list[str]


async def audit(inspection: Inspection) -> AsyncIterator[str]:
    stored, heard = await inspection.snapshot(_snapshot)
    for fault in stored.faults:
        yield fault
    async for fault in projection_faults(inspection, PROJECTIONS):
        yield fault
    due = await published_matches(heard) if stored.voidings else {}
    for voided in stored.voidings:
        match = due.get(voided.spec.table_id)
        if match and match.outcome and match != Match(voided.spec, voided.outcome):
            yield f"table {voided.spec.table_id} was voided with another result than its own"
    if stored.unpaid:
        async for answer in heard.events(RefundAnswered):
            if not answer.refusal and (answer.table_id, answer.account_id) in stored.unpaid:
                yield f"a refund for table {answer.table_id} was paid, but is on file as unpaid"
    async for deleted in heard.events(AccountDeleted):
        if deleted.account_id in stored.disputants:
            yield f"account {deleted.account_id} was deleted, but its disputes are still kept"


def _snapshot(transaction: Transaction) -> _Snapshot:
    payloads = defaultdict[str, list[bytes]](list)
    for envelope in outbox.read_all(transaction, "integrity"):
        payloads[envelope.type].append(envelope.payload)

    def emitted(event: type[M]) -> list[M]:
        return [event.FromString(payload) for payload in payloads[event.DESCRIPTOR.full_name]]

    voidings, refunds = emitted(MatchVoided), transaction.execute(select(schema.refunds)).all()
    return _Snapshot(
        disputants=set(transaction.execute(select(schema.disputes.c.account_id)).scalars()),
        unpaid={(one.table_id, one.account_id) for one in refunds if not one.paid},
        voidings=voidings,
        faults=[
            *_void_faults(transaction, voidings),
            *_refund_faults(refunds, emitted(RefundOrdered)),
            *_trail_faults(transaction),
            *_trail_feed_faults(transaction, emitted(StaffActed)),
        ],
    )


def _void_faults(transaction: Transaction, voidings: list[MatchVoided]) -> Iterator[str]:
    published = Counter(voided.spec.table_id for voided in voidings)
    decided = Counter(transaction.execute(select(schema.voids.c.table_id)).scalars())
    for table_id in sorted(published | decided):
        if published[table_id] != decided[table_id]:
            yield (
                f"table {table_id} has {decided[table_id]} voidings on file "
                f"and {published[table_id]} published"
            )


def _refund_faults(refunds: Sequence[AnyRow], orders: list[RefundOrdered]) -> Iterator[str]:
    """An order with no refund on file is no fault, as the wallet may have refused it."""
    published = {(one.table_id, one.account_id, one.amount) for one in orders}
    for one in refunds:
        if one.ordered and (one.table_id, one.account_id, one.amount) not in published:
            yield f"a refund for table {one.table_id} is not on file as it was ordered"


def _trail_faults(transaction: Transaction) -> Iterator[str]:
    trail = schema.trail.c
    count, last = transaction.execute(select(func.count(), func.max(trail.id))).one()
    if count != (last or 0):
        yield f"the trail has {count} lines, but is numbered up to {last}"
    for action, table in (("void_match", schema.voids), ("refund", schema.refunds)):
        its_line = select(trail.id).where(
            trail.subject == table.c.table_id, trail.action == action, trail.staff == table.c.staff
        )
        for row in transaction.execute(select(table).where(~its_line.exists())):
            yield f"the trail lacks the {action} of table {row.table_id} by {row.staff}"


def _trail_feed_faults(transaction: Transaction, events: list[StaffActed]) -> Iterator[str]:
    published = defaultdict[int, list[StaffActed]](list)
    for event in events:
        published[event.number].append(event)
    ids, mark = trail_events.StaffIds(transaction), trail_events.published_up_to(transaction)
    for row in transaction.execute(select(schema.trail).order_by(schema.trail.c.id)):
        line = trail_events.Line(*row)
        is_due = line.published_at_once or line.id <= mark
        if published.pop(line.id, []) != ([trail_events.event_of(line, ids)] if is_due else []):
            yield f"line {line.id} of the trail is not as it was published"
    for number in sorted(published):
        yield f"line {number} of the trail was published, but is not on file"
