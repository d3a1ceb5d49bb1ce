"""For the audit: each player's statement against itself, and against their purse."""

from collections.abc import AsyncIterator, Iterator
from itertools import groupby
from operator import attrgetter
from typing import Final

from sqlalchemy import select

from pisti_platform.auditing.scopes import (
    Scope,
    rows_by,
)
from pisti_platform.auditing.slice import Slice
from pisti_platform.storage.database import Transaction
from pisti_wallet import schema
from pisti_wallet.ledger import store as ledger_store
from pisti_wallet.ledger.rules import House, Purse, Record

_ACCOUNT: Final = schema.entries.c.account
SCOPE: Final = Scope(
    "purses",
    [rows_by(_ACCOUNT, where=_ACCOUNT.not_in(list(House))), rows_by(schema.purses.c.account_id)],
)


async def faults(part: Slice) -> AsyncIterator[str]:
    for fault in part.read(_purse_faults):
        yield fault


def _purse_faults(transaction: Transaction) -> Iterator[str]:
    rows = transaction.execute(select(*ledger_store.PURSE_COLUMNS))
    stored = {row[0]: Purse(*row[1:]) for row in rows}
    in_order = ledger_store.stream(
        transaction, select(schema.entries).order_by(_ACCOUNT, schema.entries.c.line)
    )
    for account_id, records in groupby(in_order, attrgetter("account")):
        purse, is_sound = Purse(), True
        for record in records:
            purse = purse.after(record.entry)
            if is_sound and (fault := _line_fault(record, purse)):
                is_sound = False
                yield f"account {account_id} {fault} at line {purse.lines}"
        if purse.is_closed and purse.balance:
            yield f"account {account_id} is closed, but has {purse.balance} chips"
        if stored.pop(account_id, Purse()) != purse:
            yield f"the purse of {account_id} differs from its entries; rebuild `balances`"
    for account_id, purse in stored.items():
        if purse != Purse():
            yield f"the purse of {account_id} has no entries behind it; rebuild `balances`"


def _line_fault(record: Record, after: Purse) -> str | None:
    if record.line != after.lines:
        return "has a gap in its statement"
    if record.balance != after.balance:
        return "shows a balance that its entries do not give"
    return "is overdrawn" if after.balance < 0 or after.held < 0 else None
