"""Calls that carry an idempotency key. Each is stored, and so counts once."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import Final

from sqlalchemy import bindparam, func, select, tuple_

from pisti_accounts.periods import Month
from pisti_accounts.schema import reports
from pisti_contracts.privacy_pb2 import StoredReport
from pisti_contracts.protection_pb2 import GameReport
from pisti_platform.refusals import Conflict, invalid_field
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.statements import is_among

MAX_LABEL_LENGTH: Final = 128
PAGE_SIZE: Final = 1000


class Kind(StrEnum):
    SPENDING = "spending"
    XP = "xp"
    # The amount is when it ends.
    VIP = "vip"


_SPENT: Final = (
    select(reports.c.account_id, func.sum(reports.c.amount))
    .where(
        is_among(reports.c.account_id, "account_ids"),
        reports.c.kind == Kind.SPENDING.value,
        reports.c.at_ms >= bindparam("from_ms"),
        reports.c.at_ms < bindparam("to_ms"),
    )
    .group_by(reports.c.account_id)
)


def record(transaction: Transaction, kind: Kind, report: GameReport, now_ms: int) -> bool:
    """False for a repeat."""
    require_label("game", report.game)
    require_label("key", report.key)
    key = {"kind": kind.value, "game": report.game, "key": report.key}
    body = {"account_id": report.account_id, "amount": report.amount}
    insert = transaction.insert(reports).values(**key, **body, at_ms=now_ms)
    if transaction.execute(insert.on_conflict_do_nothing().returning(reports.c.key)).first():
        return True
    if not transaction.execute(select(reports).filter_by(**key, **body)).first():
        raise Conflict("key_reused", "That key was already used for another request.", field="key")
    return False


def spent(transaction: Transaction, account_ids: Sequence[str], month: Month) -> Counter[str]:
    totals = transaction.execute(
        _SPENT, account_ids=account_ids, from_ms=month.starts_at_ms, to_ms=month.ends_at_ms
    )
    return Counter({account_id: int(total) for account_id, total in totals})


def xp_by_account(transaction: Transaction) -> dict[str, int]:
    totals = (
        select(reports.c.account_id, func.sum(reports.c.amount))
        .where(reports.c.kind == Kind.XP.value)
        .group_by(reports.c.account_id)
    )
    return {account_id: int(xp) for account_id, xp in transaction.execute(totals)}


def page(transaction: Transaction, account_id: str, after: StoredReport) -> list[StoredReport]:
    order = (reports.c.at_ms, reports.c.kind, reports.c.game, reports.c.key)
    own = select(*order, reports.c.amount).filter_by(account_id=account_id)
    if after.at_ms:
        require_label("after.kind", after.kind)
        require_label("after.game", after.game)
        require_label("after.key", after.key)
        own = own.where(tuple_(*order) > (after.at_ms, after.kind, after.game, after.key))
    rows = transaction.execute(own.order_by(*order).limit(PAGE_SIZE))
    return [StoredReport(**row._asdict()) for row in rows]


def require_label(field: str, text: str) -> None:
    if not (text.strip() and text.isprintable() and len(text) <= MAX_LABEL_LENGTH):
        raise invalid_field(field, f"must have 1 to {MAX_LABEL_LENGTH} printable characters")
