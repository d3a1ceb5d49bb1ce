"""Checks the projections and stakes against the events, and that deleted accounts left nothing."""

from collections import Counter
from collections.abc import AsyncIterator
from functools import partial
from typing import Final

from sqlalchemy import select

from pisti_accounts.privacy.store import PERSONAL_TABLES
from pisti_accounts.protection import vip_audit
from pisti_accounts.rebuild import PROJECTIONS
from pisti_accounts.schema import accounts, friendships, reservations, stake_outcomes
from pisti_contracts.accounts_pb2 import AccountRegistered
from pisti_contracts.matchmaking_pb2 import StakesRequested
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_contracts.wallet_pb2 import StakesHeld, StakesRefused, StakesReturned
from pisti_platform.auditing.scopes import (
    Scope,
    about_accounts,
    about_tables,
    rows_by,
)
from pisti_platform.auditing.slice import Slice
from pisti_platform.auditing.slicing import faults_in
from pisti_platform.inspection import Inspection
from pisti_platform.projections import projection_faults
from pisti_platform.storage.database import Transaction

_OUTCOME_WORDS: Final = {None: "unanswered", False: "held", True: "released"}
_STAKES: Final = Scope(
    "stakes",
    [rows_by(stake_outcomes.c.table_id), rows_by(reservations.c.table_id)],
    about_tables(StakesRequested, StakesHeld, StakesRefused, StakesReturned),
)
_ACCOUNTS: Final = Scope(
    "accounts",
    [rows_by(accounts.c.account_id, accounts.c.password_hash)],
    about_accounts(AccountRegistered, AccountDeleted),
)


async def audit(inspection: Inspection) -> AsyncIterator[str]:
    async for fault in projection_faults(inspection, PROJECTIONS):
        yield fault
    for scope, check in (
        (_STAKES, partial(_stake_faults, inspection)),
        (vip_audit.SCOPE, vip_audit.vip_faults),
        (_ACCOUNTS, _account_faults),
    ):
        async for fault in faults_in(inspection, scope, check):
            yield fault
    for table, account_id in await inspection.database.read(_strays):
        yield f"account {account_id} does not exist, but has rows in {table}"
    for account_id, other_id in await inspection.database.read(_one_sided):
        yield f"account {account_id} has {other_id} as a friend, but not the other way round"


async def _stake_faults(inspection: Inspection, heard: Slice) -> AsyncIterator[str]:
    stored = heard.read(_outcomes)
    said = {held.table_id: False async for held in heard.events(StakesHeld)}
    said |= {one.table_id: True async for one in heard.events(StakesRefused)}
    said |= {one.table_id: True async for one in heard.events(StakesReturned)}
    for table_id in sorted(stored.keys() | said.keys()):
        ours, wallets = _OUTCOME_WORDS[stored.get(table_id)], _OUTCOME_WORDS[said.get(table_id)]
        if ours != wallets:
            yield f"the stakes of table {table_id} count as {ours}, but are {wallets}"
    reserved = heard.read(_reserved)
    async for request in heard.published(StakesRequested):
        table_id, stake = request.spec.table_id, request.spec.stake
        if stored.get(table_id) is not False:
            continue
        for one in filter(None, (seat.account_id for seat in request.spec.seats)):
            counted = reserved.get((table_id, one), 0)
            # A deleted account's reservations go with it.
            if counted != stake and await inspection.database.read(_exists, one):
                yield f"account {one} staked {stake} at {table_id}, but its limit counts {counted}"


def _reserved(transaction: Transaction) -> dict[tuple[str, str], int]:
    rows = transaction.execute(select(reservations))
    return {(row.table_id, row.account_id): row.amount for row in rows}


def _exists(transaction: Transaction, account_id: str) -> bool:
    its_row = select(accounts.c.account_id).filter_by(account_id=account_id)
    return transaction.execute(its_row).first() is not None


async def _account_faults(heard: Slice) -> AsyncIterator[str]:
    is_full = heard.read(_accounts)
    deleted = Counter([one.account_id async for one in heard.events(AccountDeleted)])
    for account_id, times in deleted.items():
        if times > 1:
            yield f"account {account_id} was deleted {times} times"
        if account_id in is_full:
            yield f"account {account_id} was deleted, but is still stored"
    registered = {one.account_id async for one in heard.events(AccountRegistered)}
    for account_id in sorted(registered - deleted.keys()):
        if not is_full.get(account_id):
            yield f"account {account_id} was registered and never deleted, but is missing"
    for account_id in sorted(is_full.keys() - registered):
        if is_full[account_id]:
            yield f"account {account_id} is a full account, but was never registered"


def _outcomes(transaction: Transaction) -> dict[str, bool]:
    return {row.table_id: row.released for row in transaction.execute(select(stake_outcomes))}


def _accounts(transaction: Transaction) -> dict[str, bool]:
    is_full = accounts.c.password_hash.is_not(None).label("is_full")
    rows = transaction.execute(select(accounts.c.account_id, is_full))
    return {row.account_id: row.is_full for row in rows}


def _strays(transaction: Transaction) -> list[tuple[str, str]]:
    strays = []
    for table in PERSONAL_TABLES:
        if table is not accounts:
            unknown = select(table.c.account_id).except_(select(accounts.c.account_id))
            strays += [(table.name, one) for one in transaction.execute(unknown).scalars()]
    return strays


def _one_sided(transaction: Transaction) -> list[tuple[str, str]]:
    one, other = friendships.c.account_id, friendships.c.other_id
    return [
        tuple(row) for row in transaction.execute(select(one, other).except_(select(other, one)))
    ]
