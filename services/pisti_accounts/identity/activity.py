"""Publishes AccountActive, once for each account and day."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from sqlalchemy import select

from pisti_accounts.schema import accounts, active_days
from pisti_contracts.accounts_pb2 import AccountActive
from pisti_platform.calendar import day_of
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.statements import is_among

_KNOWN: Final = select(active_days).where(
    is_among(active_days.c.account_id, "ids"), is_among(active_days.c.day, "days")
)


class Use(NamedTuple):
    account_id: str
    day: str


def use_at(account_id: str, at_ms: int) -> Use:
    return Use(account_id, day_of(at_ms).isoformat())


def note(transaction: Transaction, uses: Iterable[Use]) -> None:
    if not (fresh := unpublished(transaction, set(uses))):
        return
    # The lock keeps the accounts from being deleted meanwhile.
    named = select(accounts.c.account_id).where(
        accounts.c.account_id.in_({use.account_id for use in fresh})
    )
    locked = named.order_by(accounts.c.account_id).with_for_update(key_share=True)
    existing = set(transaction.execute(locked).scalars())
    rows = sorted(use for use in unpublished(transaction, fresh) if use.account_id in existing)
    transaction.insert_rows(active_days, rows)
    for use in rows:
        transaction.emit(use.account_id, AccountActive(account_id=use.account_id, day=use.day))


def days_of(transaction: Transaction, account_id: str) -> list[str]:
    own = select(active_days.c.day).filter_by(account_id=account_id).order_by(active_days.c.day)
    return list(transaction.execute(own).scalars())


def unpublished(transaction: Transaction, uses: set[Use]) -> set[Use]:
    ids, days = list({use.account_id for use in uses}), list({use.day for use in uses})
    return uses - {Use(*row) for row in transaction.execute(_KNOWN, ids=ids, days=days)}
