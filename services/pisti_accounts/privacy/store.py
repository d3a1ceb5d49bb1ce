"""Deletions in the database: asked for, cancelled and carried out."""

from typing import Final, NamedTuple

from sqlalchemy import func, select

from pisti_accounts import schema
from pisti_accounts.identity import sessions
from pisti_accounts.identity import store as accounts_store
from pisti_accounts.identity.rules.account import Account
from pisti_accounts.protection import reservations
from pisti_accounts.protection.store import announce_restriction, guards_of
from pisti_accounts.schema import deletions, guards
from pisti_contracts.accounts_pb2 import SessionEnded
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_platform.storage.database import Transaction

PERSONAL_TABLES: Final = [one for one in schema.metadata.sorted_tables if "account_id" in one.c]


class Deletion(NamedTuple):
    account_id: str
    request_id: str
    requested_at_ms: int


def find(transaction: Transaction, account_id: str) -> Deletion | None:
    row = transaction.execute(select(deletions).filter_by(account_id=account_id)).first()
    return Deletion(*row) if row else None


def request(transaction: Transaction, confirmed: Account, request_id: str, now_ms: int) -> Deletion:
    """Asking again changes nothing."""
    accounts_store.require_same_password(transaction, confirmed)
    if earlier := find(transaction, confirmed.account_id):
        return earlier
    deletion = Deletion(confirmed.account_id, request_id, now_ms)
    transaction.insert_rows(deletions, [deletion])
    announce_restriction(transaction, confirmed.account_id)
    return deletion


def cancel(transaction: Transaction, account_id: str) -> None:
    accounts_store.get_locked(transaction, account_id)
    transaction.execute(deletions.delete().filter_by(account_id=account_id))


def not_excluded(transaction: Transaction, now_ms: int) -> list[Deletion]:
    waiting = (
        select(deletions)
        .outerjoin(guards, guards.c.account_id == deletions.c.account_id)
        .where(func.coalesce(guards.c.excluded_until_ms, 0) <= now_ms)
    )
    return [Deletion(*row) for row in transaction.execute(waiting)]


def waits_only_for_wallet(transaction: Transaction, deletion: Deletion, now_ms: int) -> bool:
    # The same request, as between a cancelled one and the next the player may have staked again.
    return (
        find(transaction, deletion.account_id) == deletion
        and guards_of(transaction, deletion.account_id).excluded_until_ms <= now_ms
        and not reservations.any_in_flight(transaction, deletion.account_id)
    )


def carry_out(
    transaction: Transaction, deletion: Deletion, now_ms: int
) -> list[SessionEnded] | None:
    """Gives the sessions that it ended, or None if the deletion no longer stands."""
    account_id = deletion.account_id
    accounts_store.lock(transaction, account_id)
    if not waits_only_for_wallet(transaction, deletion, now_ms):
        return None
    ended = sessions.end_all(transaction, account_id, now_ms)
    for table in PERSONAL_TABLES:
        transaction.execute(table.delete().filter_by(account_id=account_id))
    for table in (schema.friendships, schema.friend_requests):
        transaction.execute(table.delete().filter_by(other_id=account_id))
    transaction.emit(account_id, AccountDeleted(account_id=account_id, at_ms=now_ms))
    return ended
