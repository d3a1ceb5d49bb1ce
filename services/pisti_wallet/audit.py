"""Checks the ledger against itself, and against the events that should have moved its chips.

What the wallet has heard must be booked. What is booked must have been published, though perhaps
not heard yet: the wallet also asks the accounts service directly.
"""

from collections import Counter
from collections.abc import AsyncIterator
from typing import Final

from sqlalchemy import select

from pisti_contracts.accounts_pb2 import AccountRegistered, GuestCreated
from pisti_contracts.league_pb2 import PrizeAwarded
from pisti_contracts.matchmaking_pb2 import StakesRequested
from pisti_contracts.protection_pb2 import AccountDeleted, StakesReserved
from pisti_contracts.table_pb2 import TableClosed, TableOpened, TableSpec
from pisti_contracts.voids_pb2 import MatchVoided, RefundOrdered
from pisti_contracts.wallet_pb2 import RefundAnswered, StakesHeld, StakesRefused, StakesReturned
from pisti_platform.auditing.scopes import (
    Scope,
    about_accounts,
    keys_of,
    rows_by,
)
from pisti_platform.auditing.slice import Slice
from pisti_platform.auditing.slicing import faults_in
from pisti_platform.inspection import Inspection
from pisti_platform.storage.database import Transaction
from pisti_wallet import schema
from pisti_wallet.consumers import ORDERS
from pisti_wallet.feed import checks as feed_checks
from pisti_wallet.grants import rules as grants
from pisti_wallet.ledger import balance_checks, purse_checks
from pisti_wallet.ledger.balance_checks import Books
from pisti_wallet.ledger.rules import Kind, closing
from pisti_wallet.stakes import rules as stakes


def _subject_of(key: str) -> str:
    """A table's postings are checked together, and a grant with its reversal."""
    if table_id := stakes.table_of(key):
        return _table(table_id)
    return key.removeprefix(grants.reversal_key(""))


def _table(table_id: str) -> str:
    return f"table/{table_id}"


_POSTINGS: Final = Scope(
    "postings",
    [
        rows_by(schema.entries.c.key).about(lambda key: _subject_of(str(key))),
        rows_by(schema.holds.c.table_id).about(_table),
        rows_by(schema.open_holds.c.table_id).about(_table),
    ],
    {
        **dict.fromkeys(
            (StakesRequested, StakesReserved, TableOpened, TableClosed, MatchVoided),
            lambda event: _table(event.spec.table_id),
        ),
        **dict.fromkeys(
            (StakesHeld, StakesRefused, StakesReturned), lambda event: _table(event.table_id)
        ),
        AccountRegistered: lambda event: grants.welcome(event.account_id, 0).key,
        AccountDeleted: lambda event: closing(event.account_id).key,
        PrizeAwarded: lambda event: grants.gift(Kind.PRIZE, event.key, event.account_id, 0).key,
        RefundOrdered: grants.refund_key,
        RefundAnswered: grants.refund_key,
    },
)
_GUESTS: Final = Scope(
    "guests", [keys_of(schema.purses.c.account_id)], about_accounts(GuestCreated)
)


async def audit(inspection: Inspection) -> AsyncIterator[str]:
    for in_the_database in (balance_checks.total_faults, feed_checks.passed_over):
        for fault in await inspection.database.read(in_the_database):
            yield fault
    for scope, check in (
        (_POSTINGS, _postings),
        (purse_checks.SCOPE, purse_checks.faults),
        (feed_checks.SCOPE, feed_checks.faults),
        (_GUESTS, _guests),
    ):
        async for fault in faults_in(inspection, scope, check):
            yield fault


async def _postings(heard: Slice) -> AsyncIterator[str]:
    snapshot = balance_checks.read(heard)
    for fault in snapshot.faults:
        yield fault
    for check in (_accounts, _prizes, _refunds, _requests, _openings, _endings, _voidings):
        async for fault in check(snapshot, heard):
            yield fault


async def _accounts(snapshot: Books, heard: Slice) -> AsyncIterator[str]:
    milestones: list[tuple[type[AccountRegistered | AccountDeleted], set[str], str, str]] = [
        (AccountRegistered, snapshot.welcomed, "registered", "welcome grant"),
        (AccountDeleted, snapshot.closed, "deleted", "closing entry"),
    ]
    for event, booked, happened, posting in milestones:
        for account_id in sorted({one.account_id async for one in heard.events(event)} - booked):
            yield f"account {account_id} was {happened}, but has no {posting}"
        if booked:
            founded = {one.account_id async for one in heard.published(event)}
            for account_id in sorted(booked - founded):
                yield f"account {account_id} has a {posting}, but was never {happened}"


async def _guests(heard: Slice) -> AsyncIterator[str]:
    purses = set(heard.read(Transaction.execute, select(schema.purses.c.account_id)).scalars())
    async for guest in heard.events(GuestCreated, ORDERS):
        if guest.account_id not in purses:
            yield f"guest {guest.account_id} has no purse; rebuild `balances`"


async def _prizes(snapshot: Books, heard: Slice) -> AsyncIterator[str]:
    unfounded = set(snapshot.prizes)
    async for prize in heard.events(PrizeAwarded):
        labels = prize.reference, prize.reason
        due = grants.gift(Kind.PRIZE, prize.key, prize.account_id, prize.amount, *labels)
        unfounded.discard(due.key)
        if snapshot.prizes.get(due.key) != due:
            yield f"prize {prize.key} was not paid as awarded"
    for key in sorted(unfounded):
        yield f"{key} was paid, but never awarded"


async def _refunds(snapshot: Books, heard: Slice) -> AsyncIterator[str]:
    unanswered = Counter(
        [grants.refund_key(one) async for one in heard.events(RefundOrdered, ORDERS)]
    )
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
    async for order in heard.published(RefundOrdered):
        record = snapshot.refunds.get(grants.refund_key(order))
        if (
            record
            and record.amount == order.amount
            and grants.is_same(grants.refund(order), record)
        ):
            paid.discard(record.key)
    for key in sorted(paid):
        yield f"{key} was not paid as ordered"


async def _requests(snapshot: Books, heard: Slice) -> AsyncIterator[str]:
    # The first release heard the request itself.
    asked = {one.spec.table_id async for one in heard.events(StakesRequested)}
    asked |= {one.spec.table_id async for one in heard.events(StakesReserved, ORDERS)}
    for table_id in sorted(asked - snapshot.holds.keys() - snapshot.refused):
        yield f"the request for the stakes of table {table_id} was never answered"
    if not (unfounded := dict(snapshot.holds)):
        return
    async for request in heard.published(StakesRequested):
        if (hold := unfounded.get(request.spec.table_id)) and hold.spec == request.spec:
            del unfounded[request.spec.table_id]
    for table_id in sorted(unfounded):
        yield f"the hold of table {table_id} is orphaned: no such stakes were requested"


async def _openings(snapshot: Books, heard: Slice) -> AsyncIterator[str]:
    if not (unfounded := set(snapshot.opened)):
        return
    async for opened in heard.published(TableOpened):
        unfounded.discard(opened.spec.table_id)
    for table_id in sorted(unfounded):
        yield f"table {table_id} is listed as opened, but is not; rebuild `open_holds`"


async def _endings(snapshot: Books, heard: Slice) -> AsyncIterator[str]:
    async for closed in heard.events(TableClosed):
        table_id = closed.spec.table_id
        if table_id in snapshot.holds:
            if table_id not in snapshot.endings:
                yield f"table {table_id} is over, but its stakes are still held"
        elif closed.spec.stake and not closed.outcome.void_reason:
            yield f"table {table_id} was played for stakes that were never held"
    if not (unfounded := dict(snapshot.endings)):
        return
    async for closed in heard.published(TableClosed):
        table_id = closed.spec.table_id
        if (hold := snapshot.holds.get(table_id)) and (entries := unfounded.pop(table_id, None)):
            if _terms(hold.spec) != _terms(closed.spec):
                yield f"table {table_id} had other seats or stakes than were held"
            elif entries != sorted(stakes.ending(hold, closed.outcome).entries):
                yield f"table {table_id} was settled wrongly"
    for table_id in sorted(unfounded):
        yield f"table {table_id} was settled, but is not over or has no hold"


async def _voidings(snapshot: Books, heard: Slice) -> AsyncIterator[str]:
    voided = {one.spec.table_id async for one in heard.events(MatchVoided)}
    for table_id in sorted((voided & snapshot.holds.keys()) - snapshot.voidings.keys()):
        if not (ending := snapshot.endings.get(table_id)) or not stakes.is_return(ending):
            yield f"table {table_id} was voided, but its stakes did not go back"
    for table_id in sorted(snapshot.voidings.keys() - voided):
        yield f"table {table_id} was refunded, but never voided"


def _terms(spec: TableSpec) -> tuple[int, list[str]]:
    return spec.stake, [seat.account_id for seat in spec.seats]
