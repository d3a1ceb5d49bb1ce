"""Deletes old records, since matchmaking needs none for more than a day."""

from typing import Final

from sqlalchemy import select

from pisti_matchmaking.formation import claims
from pisti_matchmaking.queue.rules import early_leaving
from pisti_matchmaking.schema import (
    acceptances,
    early_leaves,
    formations,
    invitations,
    meetings,
    notices,
    rooms,
)
from pisti_platform.storage.database import Transaction

_KEPT_MS: Final = 86_400_000


def forget_old(transaction: Transaction, now_ms: int) -> None:
    claims.lock_service(transaction)
    is_old = formations.c.closed_at_ms < now_ms - _KEPT_MS
    old_ids = select(formations.c.table_id).where(is_old)
    for table in (rooms, acceptances, meetings):
        transaction.execute(table.delete().where(table.c.table_id.in_(old_ids)))
    transaction.execute(formations.delete().where(is_old))
    for table, kept_ms in (
        (invitations, _KEPT_MS),
        (notices, _KEPT_MS),
        (early_leaves, early_leaving.REMEMBERED_MS),
    ):
        transaction.execute(table.delete().where(table.c.at_ms < now_ms - kept_ms))
