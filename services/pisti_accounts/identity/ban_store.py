"""Bans in the database. Staff's orders are kept in the order given, and the last one holds."""

from collections.abc import Sequence
from itertools import zip_longest

from sqlalchemy import select

from pisti_accounts.identity.rules.bans import Order, end_of, holds
from pisti_accounts.schema import ban_orders
from pisti_contracts.privacy_pb2 import Ban
from pisti_platform.refusals import Conflict
from pisti_platform.storage.database import AnyRow, Transaction


def record(transaction: Transaction, order: Order, now_ms: int) -> bool:
    """False for a repeat. The caller holds the account's lock."""
    own = select(ban_orders.c.key).filter_by(account_id=order.account_id)
    number = len(transaction.execute(own).all())
    insert = transaction.insert(ban_orders).values(**order._asdict(), number=number, at_ms=now_ms)
    if transaction.execute(insert.on_conflict_do_nothing().returning(ban_orders.c.key)).first():
        return True
    if not transaction.execute(select(ban_orders).filter_by(**order._asdict())).first():
        raise Conflict("key_reused", "That key was already used for another request.", field="key")
    return False


def orders(transaction: Transaction, account_id: str) -> Sequence[AnyRow]:
    own = select(ban_orders).filter_by(account_id=account_id).order_by(ban_orders.c.number)
    return transaction.execute(own).all()


def history(transaction: Transaction, account_id: str) -> list[Ban]:
    given = orders(transaction, account_id)
    bans = []
    for order, following in zip_longest(given, given[1:]):
        if order.reason is not None:
            until_ms = end_of(order.at_ms, order.hours)
            ban = Ban(reason=order.reason, since_ms=order.at_ms, until_ms=until_ms)
            if following and holds(ban, following.at_ms):
                ban.lifted_at_ms = following.at_ms
            bans.append(ban)
    return bans


def current(transaction: Transaction, account_id: str, now_ms: int) -> Ban | None:
    return next((ban for ban in history(transaction, account_id) if holds(ban, now_ms)), None)
