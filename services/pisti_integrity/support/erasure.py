"""Erases the requests of a deleted account, and checks that this was done."""

from typing import Final

from sqlalchemy import select

from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_integrity.schema import support_erased, support_requests
from pisti_integrity.support import store
from pisti_platform.auditing.scopes import (
    Scope,
    about_accounts,
    keys_of,
    rows_by,
)
from pisti_platform.auditing.slice import Slice
from pisti_platform.bus.consumer import Consumer
from pisti_platform.clock import Clock
from pisti_platform.projections import Entry, Projection, side_by_side
from pisti_platform.storage.database import Database, Transaction

# Its own, as an older replica of the main consumer would hear of a deletion and erase no request.
_CONSUMER: Final = "integrity.support"
_ERASED: Final = "erased"

_Account = Entry[str, str]


def consumer(database: Database, clock: Clock) -> Consumer:
    eraser = Consumer(_CONSUMER, database, clock)
    eraser.on(AccountDeleted, lambda transaction, event: store.erase(transaction, event.account_id))
    return eraser


def _read(transaction: Transaction) -> dict[str, str]:
    gone, writer = select(support_erased), support_requests.c.account_id
    left_over = transaction.execute(select(writer).where(writer.in_(gone))).scalars().all()
    erased = dict.fromkeys(transaction.execute(gone).scalars(), _ERASED)
    return erased | dict.fromkeys(left_over, "partly erased")


async def _compare(stored: dict[str, str], heard: Slice) -> list[_Account]:
    deleted = {event.account_id: _ERASED async for event in heard.events(AccountDeleted)}
    return side_by_side(stored, deleted, "kept")


def _describe(account: _Account) -> list[str]:
    key, stored, due = account
    return [f"the support requests of account {key} are {stored}, and not {due}"]


def _mend(transaction: Transaction, account: _Account) -> None:
    if account.due == _ERASED:
        store.erase(transaction, account.key)
    else:
        transaction.execute(support_erased.delete().filter_by(account_id=account.key))


_SCOPE: Final = Scope(
    "erased_requests",
    [rows_by(support_erased.c.account_id), keys_of(support_requests.c.account_id)],
    about_accounts(AccountDeleted),
)
ERASED_REQUESTS: Final = Projection(_SCOPE, _read, _compare, _describe, _mend, consumer=_CONSUMER)
