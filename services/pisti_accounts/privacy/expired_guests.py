"""Deletes guests who cannot come back, as their sessions and any codes have all expired."""

from typing import Final

from sqlalchemy import exists, select

from pisti_accounts.privacy.store import Deletion
from pisti_accounts.recovery import code_store
from pisti_accounts.schema import accounts, ban_orders, ban_sessions, deletions, sessions
from pisti_platform.storage.database import Transaction

BATCH: Final = 1000

_REQUEST_ID: Final = "expired guest"


def ask_to_delete(transaction: Transaction, now_ms: int, session_ms: int) -> int:
    """They go as if they had asked to. Gives how many.

    One who signed out or was banned stays for as long as a session lasts, for support's sake.
    """
    account_id, since_ms = accounts.c.account_id, now_ms - session_ms
    gone = select(account_id).where(
        accounts.c.password_hash.is_(None),
        accounts.c.created_at_ms <= since_ms,
        *(
            ~exists().where(table.c.account_id == account_id, table.c.expires_at_ms > now_ms)
            for table in (sessions, ban_sessions)
        ),
        ~code_store.can_open(account_id, now_ms),
        ~exists().where(ban_orders.c.account_id == account_id, ban_orders.c.at_ms > since_ms),
        ~exists().where(deletions.c.account_id == account_id),
    )
    transaction.lock("expired guests")
    found = transaction.execute(gone.limit(BATCH)).scalars().all()
    transaction.insert_rows(deletions, [Deletion(one, _REQUEST_ID, now_ms) for one in found])
    return len(found)


def reprieve(transaction: Transaction, account_id: str) -> None:
    """For a guest who has come back before their turn, or while an exclusion held it off."""
    transaction.execute(deletions.delete().filter_by(account_id=account_id, request_id=_REQUEST_ID))
