"""XP as it is stored, beside what the closed tables, the voids and the reports add up to."""

from collections import Counter
from typing import Final, NamedTuple

from sqlalchemy import select

from pisti_accounts import idempotent_calls
from pisti_accounts.membership.rules.experience import earned_at
from pisti_accounts.membership.store import add_xp
from pisti_accounts.schema import accounts
from pisti_contracts.table_pb2 import TableClosed
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_platform.inspection import Heard
from pisti_platform.projections import Entry, Projection
from pisti_platform.storage.database import Transaction

_Xp = Entry[str, int]


class _Snapshot(NamedTuple):
    stored: dict[str, int]
    reported: dict[str, int]


def _read(transaction: Transaction) -> _Snapshot:
    rows = transaction.execute(select(accounts.c.account_id, accounts.c.xp))
    stored = {row.account_id: row.xp for row in rows}
    return _Snapshot(stored, idempotent_calls.xp_by_account(transaction))


async def _compare(snapshot: _Snapshot, heard: Heard) -> list[_Xp]:
    earned = Counter(snapshot.reported)
    async for closed in heard.events(TableClosed):
        earned.update(earned_at(closed))
    voids = {one.spec.table_id: earned_at(one) async for one in heard.events(MatchVoided)}
    for taken_back in voids.values():
        earned.subtract(taken_back)
    return [Entry(account_id, xp, earned[account_id]) for account_id, xp in snapshot.stored.items()]


def _describe(xp: _Xp) -> list[str]:
    return [f"account {xp.key} has {xp.stored} XP, but earned {xp.due}"]


def _mend(transaction: Transaction, xp: _Xp) -> None:
    # The difference, and not the sum, so that what was earned since the snapshot stays.
    add_xp(transaction, {xp.key: xp.due - xp.stored})


XP: Final = Projection(_read, _compare, _describe, _mend)
