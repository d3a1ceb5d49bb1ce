"""Deletes old records, since matchmaking needs none for more than a day."""

from typing import Final

from sqlalchemy import select

from pisti_matchmaking import announcements
from pisti_matchmaking.challenges import store as challenges
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.queue.rules import early_leaving
from pisti_matchmaking.rooms import invitations, turned_away
from pisti_matchmaking.schema import (
    acceptances,
    early_leaves,
    formations,
    meetings,
    notices,
    rooms,
)
from pisti_platform.storage.database import Transaction

_KEPT_MS: Final = 86_400_000


def forget_old(transaction: Transaction, moment: Moment) -> None:
    """It locks nobody, as it may take long, and nothing so old is still being changed."""
    kept_from_ms = moment.now_ms - _KEPT_MS
    is_old = formations.c.closed_at_ms < kept_from_ms
    old_ids = select(formations.c.table_id).where(is_old)
    for table in (rooms, acceptances, meetings):
        transaction.execute(table.delete().where(table.c.table_id.in_(old_ids)))
    transaction.execute(formations.delete().where(is_old))
    turned_away.forget_closed_rooms(transaction)
    invitations.forget_older(transaction, moment, kept_from_ms)
    challenges.forget_older(transaction, kept_from_ms)
    told = notices.delete().where(notices.c.at_ms < kept_from_ms).returning(notices.c.account_id)
    for account_id in transaction.execute(told).scalars().all():
        announcements.nowhere(transaction, account_id, moment.now_ms)
    remembered_from_ms = moment.now_ms - early_leaving.REMEMBERED_MS
    transaction.execute(early_leaves.delete().where(early_leaves.c.at_ms < remembered_from_ms))
