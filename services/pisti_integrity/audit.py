"""Checks the list of matches against what was published, and the voids and the trail."""

from collections import Counter
from collections.abc import AsyncIterator, Iterator
from typing import NamedTuple

from sqlalchemy import func, select

from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_contracts.table_pb2 import TableClosed, TableOpened
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_integrity import schema
from pisti_integrity.cases import matches
from pisti_integrity.cases.matches import Match
from pisti_integrity.collusion import projection
from pisti_platform.inspection import Inspection
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Transaction


class _Snapshot(NamedTuple):
    heard_of_tables: outbox.Positions
    heard_of_accounts: outbox.Positions
    matches: dict[str, Match]
    seats: set[tuple[str, str]]
    disputants: set[str]
    voidings: list[MatchVoided]
    faults: list[str]


async def audit(inspection: Inspection) -> AsyncIterator[str]:
    stored = await inspection.database.read(_snapshot)
    for fault in stored.faults:
        yield fault
    due = await published_matches(inspection, stored.heard_of_tables)
    for table_id in sorted(due.keys() | stored.matches.keys()):
        if due.get(table_id) != stored.matches.get(table_id):
            yield f"table {table_id} is not listed as it was published"
    seats = {(one, table_id) for table_id, match in due.items() for one in match.account_ids}
    for account_id, table_id in sorted(seats ^ stored.seats):
        yield f"table {table_id} is wrongly listed, or not listed, under account {account_id}"
    for voided in stored.voidings:
        match = due.get(voided.spec.table_id)
        if match and match.outcome and match != Match(voided.spec, voided.outcome):
            yield f"table {voided.spec.table_id} was voided with another result than its own"
    async for deleted in inspection.published(AccountDeleted, up_to=stored.heard_of_accounts):
        if deleted.account_id in stored.disputants:
            yield f"account {deleted.account_id} was deleted, but its disputes are still kept"
    async for fault in projection.audit(inspection):
        yield fault


async def published_matches(inspection: Inspection, heard: outbox.Positions) -> dict[str, Match]:
    found = {}
    async for opened in inspection.published(TableOpened, up_to=heard):
        found[opened.spec.table_id] = Match(opened.spec, None)
    async for closed in inspection.published(TableClosed, up_to=heard):
        known = found.get(closed.spec.table_id)
        if not (known and known.outcome):
            found[closed.spec.table_id] = Match(closed.spec, closed.outcome)
    return found


def _snapshot(transaction: Transaction) -> _Snapshot:
    voidings = [
        MatchVoided.FromString(envelope.payload)
        for envelope in outbox.read_all(transaction, "integrity")
        if envelope.type == MatchVoided.DESCRIPTOR.full_name
    ]
    return _Snapshot(
        heard_of_tables=outbox.read_cursors(transaction, "integrity", "table"),
        heard_of_accounts=outbox.read_cursors(transaction, "integrity", "accounts"),
        matches=matches.as_published(transaction),
        seats={(row.account_id, row.table_id) for row in transaction.execute(select(schema.seats))},
        disputants=set(transaction.execute(select(schema.disputes.c.account_id)).scalars()),
        voidings=voidings,
        faults=[*_void_faults(transaction, voidings), *_trail_faults(transaction)],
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
