"""Erases a deleted account's chat, and all chat that is past the retention period."""

from typing import Final

from sqlalchemy import Column, select

from pisti_chat import schema
from pisti_chat.messages import blocks_and_mutes
from pisti_chat.sanctions import rules as sanctions
from pisti_chat.sanctions import store as offences
from pisti_chat.schema import bot_names, messages, mutes, reviews, seatings
from pisti_chat.tables import store as tables
from pisti_platform.calendar import DAY_MS
from pisti_platform.storage.database import Transaction

# So that a shortened period does not hold up the writer for long.
_ROWS_AT_ONCE: Final = 5000


def erase_account(transaction: Transaction, account_id: str) -> None:
    offences.lock(transaction, account_id)
    offences.erase(transaction, account_id)
    blocks_and_mutes.end_all_blocks(transaction, account_id)
    for statement in (
        messages.update()
        .filter_by(account_id=account_id)
        .values(account_id=None, request_id=None, text=None, phrase=None),
        mutes.delete().filter_by(account_id=account_id),
        reviews.delete().filter_by(account_id=account_id),
        reviews.delete().filter_by(reporter_id=account_id),
    ):
        transaction.execute(statement)


def has_expired(transaction: Transaction, now_ms: int, retention_days: int) -> bool:
    return any(
        transaction.execute(select(date).where(date < before_ms).limit(1)).first()
        for date, before_ms in _horizons(now_ms, retention_days).items()
    )


def drop_expired(transaction: Transaction, now_ms: int, retention_days: int) -> None:
    """Drops some; ask `has_expired` whether there is more."""
    horizons = _horizons(now_ms, retention_days)
    tables.move_horizon(transaction, horizons[seatings.c.ended_at_ms])
    for date, before_ms in horizons.items():
        expired = date < before_ms
        if date.table in (messages, seatings, bot_names):
            [key] = date.table.primary_key
            expired = key.in_(select(key).where(expired).limit(_ROWS_AT_ONCE))
        transaction.execute(date.table.delete().where(expired))


def _horizons(now_ms: int, retention_days: int) -> dict[Column[int], int]:
    dates = [table.c.at_ms for table in (messages, reviews, mutes, bot_names)]
    return dict.fromkeys([*dates, seatings.c.ended_at_ms], now_ms - retention_days * DAY_MS) | {
        schema.offences.c.at_ms: now_ms - sanctions.MEMORY_MS
    }
