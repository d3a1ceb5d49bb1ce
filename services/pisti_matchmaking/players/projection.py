"""Standings as they are stored, beside what the accounts service has published."""

from typing import Final

from sqlalchemy import select

from pisti_contracts.account_admin_pb2 import BanBegan, BanEnded
from pisti_contracts.accounts_pb2 import AccountRegistered, GuestCreated
from pisti_contracts.membership_pb2 import VipChanged
from pisti_contracts.protection_pb2 import AccountDeleted, StakingRestricted
from pisti_matchmaking.consumers import PLAYERS_CONSUMER
from pisti_matchmaking.players import store
from pisti_matchmaking.players.rules import Standing
from pisti_matchmaking.schema import accounts
from pisti_platform.auditing.scopes import (
    Scope,
    about_accounts,
    rows_by,
)
from pisti_platform.auditing.slice import Slice
from pisti_platform.projections import Entry, Projection, side_by_side
from pisti_platform.storage.database import Transaction

# None where there is no row.
_Standings = dict[str, Standing | None]
_Account = Entry[str, Standing | None]


def _read(transaction: Transaction) -> _Standings:
    rows = transaction.execute(select(accounts))
    return {account_id: Standing(*rest) for account_id, *rest in rows}


async def _compare(stored: _Standings, heard: Slice) -> list[_Account]:
    began = {one.account_id: one.at_ms async for one in heard.events(BanBegan)}
    ended = {one.account_id: one.at_ms async for one in heard.events(BanEnded)}
    vip = {one.account_id: one.until_ms async for one in heard.events(VipChanged)}
    away: dict[str, int] = {}
    async for one in heard.events(StakingRestricted):
        if one.away_until_ms > away.get(one.account_id, 0):
            away[one.account_id] = one.away_until_ms
    known = {*began, *ended, *vip, *away}
    known |= {one.account_id async for one in heard.events(AccountRegistered)}
    known |= {one.account_id async for one in heard.events(GuestCreated)}

    def standing(account_id: str) -> Standing:
        began_ms, ended_ms = began.get(account_id, 0), ended.get(account_id, 0)
        is_banned = began_ms > ended_ms
        if began_ms == ended_ms > 0:  # Their times do not say which came last.
            is_banned = (stored.get(account_id) or Standing()).is_banned
        return Standing(False, is_banned, began_ms, away.get(account_id, 0), vip.get(account_id, 0))

    due: _Standings = {account_id: standing(account_id) for account_id in known}
    due |= {one.account_id: Standing(is_deleted=True) async for one in heard.events(AccountDeleted)}
    return side_by_side(stored, due, None)


def _describe(account: _Account) -> list[str]:
    return [f"the standing of account {account.key} is not stored as it was published"]


def _mend(transaction: Transaction, account: _Account) -> None:
    store.replace(transaction, *account)


_SCOPE: Final = Scope(
    "accounts",
    [rows_by(accounts.c.account_id)],
    about_accounts(
        AccountRegistered,
        GuestCreated,
        AccountDeleted,
        BanBegan,
        BanEnded,
        VipChanged,
        StakingRestricted,
    ),
)
ACCOUNTS: Final = Projection(_SCOPE, _read, _compare, _describe, _mend, consumer=PLAYERS_CONSUMER)
