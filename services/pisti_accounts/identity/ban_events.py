"""Publishes each ban's beginning and end, once and in order.

An order's `due_ms` says when it next has something to publish. It is 0 in a row that an earlier
release wrote, so one sweep serves both history and the bans that run out.
"""

from itertools import zip_longest
from typing import Final

from sqlalchemy import select

from pisti_accounts.identity import ban_sessions, ban_store, lost_guests
from pisti_accounts.identity import store as accounts_store
from pisti_accounts.identity.rules import bans
from pisti_accounts.schema import ban_orders
from pisti_contracts.account_admin_pb2 import BanBegan, BanEnded
from pisti_platform.clock import Clock
from pisti_platform.storage.database import Database, Transaction
from pisti_platform.storage.one_statement import one_statement

_BATCH: Final = 50


async def sweep(database: Database, clock: Clock, session_ms: int) -> None:
    def catch_up(transaction: Transaction, account_ids: list[str], now_ms: int) -> None:
        accounts_store.lock_all(transaction, account_ids)
        for account in accounts_store.find_all(transaction, account_ids):
            for order in ban_store.orders(transaction, account.account_id):
                if account.is_guest and order.due_ms == 0:
                    lost_guests.suspend_instead(transaction, account, order.at_ms, session_ms)
        publish_due(transaction, account_ids, now_ms)

    while due := await database.read(_due, now_ms := clock.now_ms()):
        await database.write(catch_up, due, now_ms)


def publish_due(transaction: Transaction, account_ids: list[str], now_ms: int) -> None:
    accounts_store.lock_all(transaction, account_ids)
    for account_id in account_ids:
        _publish_orders(transaction, account_id, now_ms)
        if ban_store.current(transaction, account_id, now_ms) is None:
            ban_sessions.end_ban(transaction, account_id)


@one_statement
def _due(transaction: Transaction, now_ms: int) -> list[str]:
    due = select(ban_orders.c.account_id).where(ban_orders.c.due_ms <= now_ms).limit(_BATCH)
    return sorted(set(transaction.execute(due).scalars()))


def _publish_orders(transaction: Transaction, account_id: str, now_ms: int) -> None:
    orders = ban_store.orders(transaction, account_id)
    is_banned = False
    for order, following in zip_longest(orders, orders[1:]):
        is_ban, until_ms = order.reason is not None, bans.end_of(order.at_ms, order.hours)
        has_run_out = until_ms is not None and until_ms <= (
            following.at_ms if following else now_ms
        )
        if order.due_ms == 0 and is_ban:
            began = BanBegan(account_id=account_id, at_ms=order.at_ms, until_ms=until_ms)
            transaction.emit(account_id, began)
        elif order.due_ms == 0 and is_banned:
            lifted = BanEnded(account_id=account_id, at_ms=order.at_ms, lifted=True)
            transaction.emit(account_id, lifted)
        if order.due_ms is not None:
            if until_ms and has_run_out:
                transaction.emit(account_id, BanEnded(account_id=account_id, at_ms=until_ms))
            due_ms = None if has_run_out or following else until_ms
            transaction.execute(ban_orders.update().filter_by(key=order.key).values(due_ms=due_ms))
        is_banned = is_ban and not has_run_out
