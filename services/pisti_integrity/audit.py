"""Checks the projections, the remedies and the trail against what was published."""

from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterator, Sequence
from typing import Final

from sqlalchemy import func, select

from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_contracts.staff_pb2 import StaffActed
from pisti_contracts.table_pb2 import TableClosed, TableOpened
from pisti_contracts.voids_pb2 import MatchVoided, RefundOrdered
from pisti_contracts.wallet_pb2 import RefundAnswered
from pisti_integrity import schema
from pisti_integrity.cases.matches import Match
from pisti_integrity.cases.matches_projection import published_matches
from pisti_integrity.rebuild import PROJECTIONS
from pisti_integrity.staff import trail_events
from pisti_platform.auditing.scopes import (
    Scope,
    about_accounts,
    about_tables,
    keys_of,
    rows_by,
    shared,
)
from pisti_platform.auditing.slice import Slice
from pisti_platform.auditing.slicing import faults_in
from pisti_platform.inspection import Inspection
from pisti_platform.projections import projection_faults
from pisti_platform.storage.database import AnyRow, Transaction

_REMEDIES: Final = Scope(
    "remedies",
    [rows_by(schema.voids.c.table_id), rows_by(schema.refunds.c.table_id)],
    about_tables(MatchVoided, RefundOrdered, RefundAnswered, TableOpened, TableClosed),
)
_DISPUTANTS: Final = Scope(
    "disputants", [keys_of(schema.disputes.c.account_id)], about_accounts(AccountDeleted)
)
# The numbers are padded, so that new lines fall in the last slice.
_TRAIL: Final = Scope(
    "trail",
    [rows_by(schema.trail.c.id).about("{:>19}".format), shared(schema.trail_feed)],
    {StaffActed: lambda acted: f"{acted.number:>19}"},
)


async def audit(inspection: Inspection) -> AsyncIterator[str]:
    for fault in await inspection.database.read(lambda work: list(_trail_faults(work))):
        yield fault
    for scope, check in ((_REMEDIES, _remedies), (_TRAIL, _trail_feed), (_DISPUTANTS, _unerased)):
        async for fault in faults_in(inspection, scope, check):
            yield fault
    async for fault in projection_faults(inspection, PROJECTIONS):
        yield fault


async def _remedies(heard: Slice) -> AsyncIterator[str]:
    voidings = [one async for one in heard.events(MatchVoided)]
    orders = [one async for one in heard.events(RefundOrdered)]
    refunds = heard.read(Transaction.execute, select(schema.refunds)).all()
    for fault in (*heard.read(_void_faults, voidings), *_refund_faults(refunds, orders)):
        yield fault
    due = await published_matches(heard) if voidings else {}
    for voided in voidings:
        match = due.get(voided.spec.table_id)
        if match and match.outcome and match != Match(voided.spec, voided.outcome):
            yield f"table {voided.spec.table_id} was voided with another result than its own"
    unpaid = {(one.table_id, one.account_id) for one in refunds if not one.paid}
    async for answer in heard.events(RefundAnswered):
        if not answer.refusal and (answer.table_id, answer.account_id) in unpaid:
            yield f"a refund for table {answer.table_id} was paid, but is on file as unpaid"


async def _trail_feed(heard: Slice) -> AsyncIterator[str]:
    for fault in heard.read(_trail_feed_faults, [one async for one in heard.events(StaffActed)]):
        yield fault


async def _unerased(heard: Slice) -> AsyncIterator[str]:
    disputants = set(
        heard.read(Transaction.execute, select(schema.disputes.c.account_id)).scalars()
    )
    async for deleted in heard.events(AccountDeleted):
        if deleted.account_id in disputants:
            yield f"account {deleted.account_id} was deleted, but its disputes are still kept"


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
