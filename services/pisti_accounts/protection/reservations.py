"""Stakes reserved at Pişti's own tables. They count toward the monthly limit."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Final, NamedTuple

from sqlalchemy import ColumnElement, Exists, bindparam, exists, func, select

from pisti_accounts.account_changes import announce_change
from pisti_accounts.periods import Month
from pisti_accounts.schema import ended_stakes, reservations, stake_outcomes
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.statements import is_among

_WITH_OUTCOMES: Final = reservations.outerjoin(
    stake_outcomes, stake_outcomes.c.table_id == reservations.c.table_id
)
_STAKERS: Final = select(reservations.c.account_id).where(is_among(reservations.c.table_id, "ids"))
_AT_TABLES: Final = select(reservations).where(is_among(reservations.c.table_id, "table_ids"))
_STAKED: Final = (
    select(reservations.c.account_id, func.sum(reservations.c.amount))
    .select_from(_WITH_OUTCOMES)
    .where(
        is_among(reservations.c.account_id, "account_ids"),
        reservations.c.at_ms >= bindparam("from_ms"),
        reservations.c.at_ms < bindparam("to_ms"),
        stake_outcomes.c.released.is_not(True),
    )
    .group_by(reservations.c.account_id)
)


class Reservation(NamedTuple):
    table_id: str
    account_id: str
    amount: int
    vip: bool
    at_ms: int


def at_tables(
    transaction: Transaction, table_ids: Sequence[str]
) -> dict[tuple[str, str], Reservation]:
    """By table and account."""
    rows = transaction.execute(_AT_TABLES, table_ids=table_ids)
    return {(row.table_id, row.account_id): Reservation(*row) for row in rows}


def add(transaction: Transaction, admitted: Sequence[Reservation]) -> None:
    transaction.insert_rows(reservations, admitted, replacing=True)
    for one in admitted:
        announce_change(transaction, one.account_id)


def answered_among(transaction: Transaction, table_ids: Sequence[str]) -> set[str]:
    known = select(stake_outcomes.c.table_id).where(stake_outcomes.c.table_id.in_(table_ids))
    return set(transaction.execute(known).scalars())


def staked(transaction: Transaction, account_ids: Sequence[str], month: Month) -> Counter[str]:
    totals = transaction.execute(
        _STAKED, account_ids=account_ids, from_ms=month.starts_at_ms, to_ms=month.ends_at_ms
    )
    return Counter({account_id: int(total) for account_id, total in totals})


def any_open(account_id: ColumnElement[str]) -> Exists:
    """Whether the wallet holds a stake of the account, or may yet."""
    return (
        select(reservations.c.table_id)
        .select_from(_WITH_OUTCOMES)
        .where(
            reservations.c.account_id == account_id,
            stake_outcomes.c.released.is_not(True),
            ~exists().where(ended_stakes.c.table_id == reservations.c.table_id),
        )
        .exists()
    )


def confirm(transaction: Transaction, table_ids: Collection[str]) -> None:
    """A release stands, whether it comes before or after."""
    held = [(table_id, False) for table_id in sorted(table_ids)]
    transaction.insert_rows(stake_outcomes, held, skipping=True)


def release(transaction: Transaction, table_ids: Collection[str]) -> None:
    if released := sorted(set(table_ids)):
        transaction.insert_rows(stake_outcomes, [(one, True) for one in released], replacing=True)
        for account_id in transaction.execute(_STAKERS, ids=released).scalars().all():
            announce_change(transaction, account_id)
