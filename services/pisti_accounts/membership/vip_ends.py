"""Publishes each VIP that runs out, once."""

from collections.abc import Callable
from typing import Final

from sqlalchemy import bindparam, select

from pisti_accounts.friends import announcements
from pisti_accounts.identity import store as accounts_store
from pisti_accounts.membership.rules.cosmetics import worn_frame
from pisti_accounts.moment import Moment
from pisti_accounts.schema import accounts
from pisti_contracts.membership_pb2 import VipRanOut
from pisti_platform.storage.database import Database, Transaction
from pisti_platform.storage.one_statement import one_statement

_BATCH: Final = 50
_DUE: Final = select(accounts.c.account_id).where(
    accounts.c.vip_until_ms > accounts.c.vip_ended_ms,
    accounts.c.vip_until_ms <= bindparam("now_ms"),
)


async def sweep(database: Database, now: Callable[[], Moment]) -> None:
    while due := await database.read(_some_due, (moment := now()).now_ms):
        await database.write(_publish, due, moment)


@one_statement
def _some_due(transaction: Transaction, now_ms: int) -> list[str]:
    return list(transaction.execute(_DUE.limit(_BATCH), now_ms=now_ms).scalars())


def _publish(transaction: Transaction, account_ids: list[str], moment: Moment) -> None:
    now_ms, settings = moment
    accounts_store.lock_all(transaction, account_ids)
    # It may have been renewed, or published by another replica, while we waited for the locks.
    still_due = transaction.execute(
        _DUE.where(accounts.c.account_id.in_(account_ids)), now_ms=now_ms
    )
    for account in accounts_store.find_all(transaction, list(still_due.scalars())):
        account_id, ended_ms = account.account_id, account.vip_until_ms
        accounts_store.change(transaction, account_id, vip_ended_ms=ended_ms)
        transaction.emit(account_id, VipRanOut(account_id=account_id, at_ms=ended_ms))
        worn = {worn_frame(account, Moment(at_ms, settings)) for at_ms in (ended_ms - 1, ended_ms)}
        if len(worn) > 1:
            announcements.to_friends(transaction, account_id, now_ms)
