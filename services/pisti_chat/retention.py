"""Erases a deleted account's chat, and all chat that is past the retention period."""

from typing import Final

from sqlalchemy import Table, select

from pisti_chat import schema
from pisti_chat.messages import blocks_and_mutes
from pisti_chat.sanctions import rules as sanctions
from pisti_chat.sanctions import store as offences
from pisti_chat.schema import messages, mutes, reviews
from pisti_platform.calendar import DAY_MS
from pisti_platform.storage.database import Transaction

# So that a shortened period does not hold up the writer for long.
_MESSAGES_AT_ONCE: Final = 5000


def erase_account(transaction: Transaction, account_id: str) -> None:
    offences.lock(transaction, account_id)
    offences.pardon(transaction, account_id)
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
        transaction.execute(select(table).where(table.c.at_ms < before_ms).limit(1)).first()
        for table, before_ms in _horizons(now_ms, retention_days).items()
    )


def drop_expired(transaction: Transaction, now_ms: int, retention_days: int) -> None:
    """Drops some; ask `has_expired` whether there is more."""
    for table, before_ms in _horizons(now_ms, retention_days).items():
        expired = table.c.at_ms < before_ms
        if table is messages:
            expired = table.c.id.in_(select(table.c.id).where(expired).limit(_MESSAGES_AT_ONCE))
        transaction.execute(table.delete().where(expired))


def _horizons(now_ms: int, retention_days: int) -> dict[Table, int]:
    kept_from_ms = now_ms - retention_days * DAY_MS
    return dict.fromkeys((messages, reviews, mutes), kept_from_ms) | {
        schema.offences: now_ms - sanctions.MEMORY_MS
    }
