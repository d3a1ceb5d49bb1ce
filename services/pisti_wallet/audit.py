"""Checks the ledger against itself, and against the events that should have moved its chips.

What the wallet has heard must be booked. What is booked must have been published, though perhaps
not heard yet: the wallet also asks the accounts service directly.
"""

from collections import Counter
from collections.abc import AsyncIterator

from pisti_contracts.accounts_pb2 import AccountRegistered, GuestCreated
from pisti_contracts.league_pb2 import PrizeAwarded
from pisti_contracts.matchmaking_pb2 import StakesRequested
from pisti_contracts.protection_pb2 import AccountDeleted, StakesReserved
from pisti_contracts.table_pb2 import TableClosed, TableOpened, TableSpec
from pisti_contracts.voids_pb2 import MatchVoided, RefundOrdered
from pisti_contracts.wallet_pb2 import RefundAnswered
from pisti_platform.inspection import Heard, Inspection
from pisti_wallet.consumers import ORDERS
from pisti_wallet.grants import rules as grants
from pisti_wallet.ledger import balance_checks
from pisti_wallet.ledger.balance_checks import Books
from pisti_wallet.ledger.rules import Kind
from pisti_wallet.stakes import rules as stakes


async def audit(inspection: Inspection) -> AsyncIterator[str]:
    # First, so that whatever it had heard is in the snapshot.
    _, ordered = await inspection.snapshot(lambda _: None, ORDERS)
    snapshot, heard = await inspection.snapshot(balance_checks.read)
    for fault in snapshot.faults:
        yield fault
    for faults in (
        _accounts(inspection, snapshot, heard),
        _guests(snapshot, ordered),
        _prizes(snapshot, heard),
        _refunds(inspection, snapshot, heard, ordered),
        _requests(inspection, snapshot, heard, ordered),
        _openings(inspection, snapshot),
        _endings(inspection, snapshot, heard),
        _voidings(snapshot, heard),
    ):
        async for fault in faults:
            yield fault


async def _accounts(inspection: Inspection, snapshot: Books, heard: Heard) -> AsyncIterator[str]:
    milestones: list[tuple[type[AccountRegistered | AccountDeleted], set[str], str, str]] = [
        (AccountRegistered, snapshot.welcomed, "registered", "welcome grant"),
        (AccountDeleted, snapshot.closed, "deleted", "closing entry"),
    ]
    for event, booked, happened, posting in milestones:
        for account_id in sorted({one.account_id async for one in heard.events(event)} - booked):
            yield f"account {account_id} was {happened}, but has no {posting}"
        if booked:
            founded = {one.account_id async for one in inspection.published(event)}
            for account_id in sorted(booked - founded):
                yield f"account {account_id} has a {posting}, but was never {happened}"


async def _guests(snapshot: Books, ordered: Heard) -> AsyncIterator[str]:
    async for guest in ordered.events(GuestCreated):
        if guest.account_id not in snapshot.purses:
            yield f"guest {guest.account_id} has no purse; rebuild `balances`"


async def _prizes(snapshot: Books, heard: Heard) -> AsyncIterator[str]:
    unfounded = set(snapshot.prizes)
    async for prize in heard.events(PrizeAwarded):
        labels = prize.reference, prize.reason
        due = grants.gift(Kind.PRIZE, prize.key, prize.account_id, prize.amount, *labels)
        unfounded.discard(due.key)
        if snapshot.prizes.get(due.key) != due:
            yield f"prize {prize.key} was not paid as awarded"
    for key in sorted(unfounded):
        yield f"{key} was paid, but never awarded"


async def _refunds(
    inspection: Inspection, snapshot: Books, heard: Heard, ordered: Heard
) -> AsyncIterator[str]:
    unanswered = Counter([grants.refund_key(one) async for one in ordered.events(RefundOrdered)])
    paid = set()
    async for answer in heard.events(RefundAnswered):
        key = grants.refund_key(answer)
        unanswered[key] -= 1
        if not answer.refusal:
            paid.add(key)
    for key in sorted(+unanswered):
        yield f"the order for {key} was never answered"
    if not paid:
        return
    async for order in inspection.published(RefundOrdered):
        record = snapshot.refunds.get(grants.refund_key(order))
        if (
            record
            and record.amount == order.amount
            and grants.is_same(grants.refund(order), record)
        ):
            paid.discard(record.key)
    for key in sorted(paid):
        yield f"{key} was not paid as ordered"


async def _requests(
    inspection: Inspection, snapshot: Books, heard: Heard, ordered: Heard
) -> AsyncIterator[str]:
    # The first release heard the request itself.
    asked = {one.spec.table_id async for one in heard.events(StakesRequested)}
    asked |= {one.spec.table_id async for one in ordered.events(StakesReserved)}
    for table_id in sorted(asked - snapshot.holds.keys() - snapshot.refused):
        yield f"the request for the stakes of table {table_id} was never answered"
    if not (unfounded := dict(snapshot.holds)):
        return
    async for request in inspection.published(StakesRequested):
        if (hold := unfounded.get(request.spec.table_id)) and hold.spec == request.spec:
            del unfounded[request.spec.table_id]
    for table_id in sorted(unfounded):
        yield f"the hold of table {table_id} is orphaned: no such stakes were requested"


async def _openings(inspection: Inspection, snapshot: Books) -> AsyncIterator[str]:
    if not (unfounded := set(snapshot.opened)):
        return
    async for opened in inspection.published(TableOpened):
        unfounded.discard(opened.spec.table_id)
    for table_id in sorted(unfounded):
        yield f"table {table_id} is listed as opened, but is not; rebuild `open_holds`"


async def _endings(inspection: Inspection, snapshot: Books, heard: Heard) -> AsyncIterator[str]:
    async for closed in heard.events(TableClosed):
        table_id = closed.spec.table_id
        if table_id in snapshot.holds:
            if table_id not in snapshot.endings:
                yield f"table {table_id} is over, but its stakes are still held"
        elif closed.spec.stake and not closed.outcome.void_reason:
            yield f"table {table_id} was played for stakes that were never held"
    if not (unfounded := dict(snapshot.endings)):
        return
    async for closed in inspection.published(TableClosed):
        table_id = closed.spec.table_id
        if (hold := snapshot.holds.get(table_id)) and (entries := unfounded.pop(table_id, None)):
            if _terms(hold.spec) != _terms(closed.spec):
                yield f"table {table_id} had other seats or stakes than were held"
            elif entries != sorted(stakes.ending(hold, closed.outcome).entries):
                yield f"table {table_id} was settled wrongly"
    for table_id in sorted(unfounded):
        yield f"table {table_id} was settled, but is not over or has no hold"


async def _voidings(snapshot: Books, heard: Heard) -> AsyncIterator[str]:
    voided = {one.spec.table_id async for one in heard.events(MatchVoided)}
    for table_id in sorted((voided & snapshot.holds.keys()) - snapshot.voidings.keys()):
        if not (ending := snapshot.endings.get(table_id)) or not stakes.is_return(ending):
            yield f"table {table_id} was voided, but its stakes did not go back"
    for table_id in sorted(snapshot.voidings.keys() - voided):
        yield f"table {table_id} was refunded, but never voided"


def _terms(spec: TableSpec) -> tuple[int, list[str]]:
    return spec.stake, [seat.account_id for seat in spec.seats]
