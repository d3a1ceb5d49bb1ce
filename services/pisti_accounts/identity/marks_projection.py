"""Who is marked, beside whom chat has sanctioned, or heard reported or blocked."""

from typing import Final

from sqlalchemy import select

from pisti_accounts.identity import store as accounts_store
from pisti_accounts.schema import PROJECTOR, accounts
from pisti_contracts.chat_pb2 import PlayerBlocked, PlayerReported, PlayerSanctioned
from pisti_platform.auditing.scopes import (
    Scope,
    about_accounts,
    rows_by,
)
from pisti_platform.auditing.slice import Slice
from pisti_platform.projections import Entry, Projection
from pisti_platform.storage.database import Transaction

_Mark = Entry[str, bool]


def _read(transaction: Transaction) -> dict[str, bool]:
    return dict(transaction.execute(select(accounts.c.account_id, accounts.c.marked)).all())


async def _compare(stored: dict[str, bool], heard: Slice) -> list[_Mark]:
    due = {one.blocked_account_id async for one in heard.events(PlayerBlocked)}
    due |= {one.account_id async for one in heard.events(PlayerReported)}
    due |= {one.account_id async for one in heard.events(PlayerSanctioned)}
    return [Entry(account_id, marked, account_id in due) for account_id, marked in stored.items()]


def _describe(mark: _Mark) -> list[str]:
    state = "is not marked, but was" if mark.due else "is marked, but was never"
    return [f"account {mark.key} {state} sanctioned, reported or blocked"]


def _mend(transaction: Transaction, mark: _Mark) -> None:
    accounts_store.change(transaction, mark.key, marked=mark.due)


_SCOPE: Final = Scope(
    "marks",
    [rows_by(accounts.c.account_id, accounts.c.marked)],
    about_accounts(PlayerReported, PlayerSanctioned)
    | {PlayerBlocked: lambda one: one.blocked_account_id},
)
MARKS: Final = Projection(_SCOPE, _read, _compare, _describe, _mend, consumer=PROJECTOR)
