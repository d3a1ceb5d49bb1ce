"""The barred accounts, beside what the events of bans and deletions add up to."""

from typing import Final

from pisti_chat.bans import store
from pisti_chat.bans.store import DELETED, Bar
from pisti_chat.consumers import STANDING
from pisti_chat.schema import barred_accounts
from pisti_contracts.account_admin_pb2 import BanBegan, BanEnded
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_platform.auditing.scopes import (
    Scope,
    about_accounts,
    rows_by,
)
from pisti_platform.auditing.slice import Slice
from pisti_platform.projections import Entry, Projection, side_by_side
from pisti_platform.storage.database import Transaction

_Account = Entry[str, Bar | None]


async def _compare(stored: dict[str, Bar], heard: Slice) -> list[_Account]:
    last_bans = {ban.account_id: ban async for ban in heard.events(BanBegan)}
    last_ends_ms = {end.account_id: end.at_ms async for end in heard.events(BanEnded)}
    due: dict[str, Bar | None] = {}
    for account_id, ban in last_bans.items():
        ended_ms = last_ends_ms.get(account_id, -1)
        # Within one millisecond, either may have come last.
        if ended_ms < ban.at_ms or (ended_ms == ban.at_ms and account_id in stored):
            due[account_id] = store.bar_of(ban)
    due |= {deleted.account_id: DELETED async for deleted in heard.events(AccountDeleted)}
    return side_by_side(stored, due, None)


def _describe(account: _Account) -> list[str]:
    stored, due = _word(account.stored), _word(account.due)
    return [f"account {account.key} is stored as {stored}, but is {due}"]


def _word(bar: Bar | None) -> str:
    if bar is None:
        return "free to talk"
    if bar.until_ms is None:
        return "deleted" if bar.deleted else "banned for good"
    return f"banned until {bar.until_ms}"


def _mend(transaction: Transaction, account: _Account) -> None:
    store.lock_all(transaction)
    if store.find(transaction, account.key) == account.stored:
        store.put(transaction, account.key, account.due)


_SCOPE: Final = Scope(
    "barred_accounts",
    [rows_by(barred_accounts.c.account_id)],
    about_accounts(BanBegan, BanEnded, AccountDeleted),
)
BANS: Final = Projection(_SCOPE, store.find_all, _compare, _describe, _mend, consumer=STANDING)
