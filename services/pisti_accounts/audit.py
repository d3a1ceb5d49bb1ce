"""Checks XP and stakes against the events, and that deleted accounts left nothing."""

from collections import Counter
from collections.abc import AsyncIterator
from typing import Final

from sqlalchemy import select

from pisti_accounts import consumers
from pisti_accounts.membership.xp_projection import recount
from pisti_accounts.privacy.store import PERSONAL_TABLES
from pisti_accounts.schema import accounts, friendships, reservations, stake_outcomes
from pisti_contracts.accounts_pb2 import AccountRegistered
from pisti_contracts.matchmaking_pb2 import StakesRequested
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_contracts.wallet_pb2 import StakesHeld, StakesRefused, StakesReturned
from pisti_platform.inspection import Inspection
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Transaction

_OUTCOME_WORDS: Final = {None: "unanswered", False: "held", True: "released"}


async def audit(inspection: Inspection) -> AsyncIterator[str]:
    for account_id, stored, earned in await recount(inspection):
        if stored != earned:
            yield f"account {account_id} has {stored} XP, but earned {earned}"
    for check in (_stake_faults, _reservation_faults, _account_faults):
        async for fault in check(inspection):
            yield fault
    for table, account_id in await inspection.database.read(_strays):
        yield f"account {account_id} does not exist, but has rows in {table}"
    for account_id, other_id in await inspection.database.read(_one_sided):
        yield f"account {account_id} has {other_id} as a friend, but not the other way round"


async def _stake_faults(inspection: Inspection) -> AsyncIterator[str]:
    heard, stored = await inspection.database.read(_outcomes)
    said = {held.table_id: False async for held in inspection.published(StakesHeld, heard)}
    said |= {one.table_id: True async for one in inspection.published(StakesRefused, heard)}
    said |= {one.table_id: True async for one in inspection.published(StakesReturned, heard)}
    for table_id in sorted(stored.keys() | said.keys()):
        ours, wallets = _OUTCOME_WORDS[stored.get(table_id)], _OUTCOME_WORDS[said.get(table_id)]
        if ours != wallets:
            yield f"the stakes of table {table_id} count as {ours}, but are {wallets}"


async def _reservation_faults(inspection: Inspection) -> AsyncIterator[str]:
    held, account_ids, reserved = await inspection.database.read(_reservations)
    async for request in inspection.published(StakesRequested):
        table_id, stake = request.spec.table_id, request.spec.stake
        if table_id not in held:
            continue
        for one in (seat.account_id for seat in request.spec.seats):
            if one in account_ids and (counted := reserved.get((table_id, one), 0)) != stake:
                yield f"account {one} staked {stake} at {table_id}, but its limit counts {counted}"


def _reservations(
    transaction: Transaction,
) -> tuple[set[str], set[str], dict[tuple[str, str], int]]:
    held = select(stake_outcomes.c.table_id).where(~stake_outcomes.c.released)
    rows = transaction.execute(select(reservations)).all()
    return (
        set(transaction.execute(held).scalars()),
        set(transaction.execute(select(accounts.c.account_id)).scalars()),
        {(row.table_id, row.account_id): row.amount for row in rows},
    )


async def _account_faults(inspection: Inspection) -> AsyncIterator[str]:
    heads, is_full = await inspection.database.read(_accounts)
    deleted = Counter([one.account_id async for one in inspection.published(AccountDeleted, heads)])
    for account_id, times in deleted.items():
        if times > 1:
            yield f"account {account_id} was deleted {times} times"
        if account_id in is_full:
            yield f"account {account_id} was deleted, but is still stored"
    registered = {one.account_id async for one in inspection.published(AccountRegistered, heads)}
    for account_id in sorted(registered - deleted.keys()):
        if not is_full.get(account_id):
            yield f"account {account_id} was registered and never deleted, but is missing"
    for account_id in sorted(is_full.keys() - registered):
        if is_full[account_id]:
            yield f"account {account_id} is a full account, but was never registered"


def _outcomes(transaction: Transaction) -> tuple[outbox.Positions, dict[str, bool]]:
    stored = {row.table_id: row.released for row in transaction.execute(select(stake_outcomes))}
    return outbox.read_cursors(transaction, consumers.NAME, "wallet"), stored


def _accounts(transaction: Transaction) -> tuple[outbox.Positions, dict[str, bool]]:
    is_full = accounts.c.password_hash.is_not(None).label("is_full")
    rows = transaction.execute(select(accounts.c.account_id, is_full))
    return outbox.heads(transaction), {row.account_id: row.is_full for row in rows}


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
