"""Deletions in the database: asked for, cancelled and carried out."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from sqlalchemy import Select, exists, select

from pisti_accounts import schema
from pisti_accounts.account_changes import announce_change
from pisti_accounts.admission import store as invites
from pisti_accounts.friends import announcements
from pisti_accounts.identity import former_names, sign_ins
from pisti_accounts.identity import store as accounts_store
from pisti_accounts.identity.rules.account import Account
from pisti_accounts.protection import reservations
from pisti_accounts.protection.store import announce_restriction
from pisti_accounts.provider import store as provider_store
from pisti_accounts.recovery import code_store
from pisti_accounts.recovery.rules.codes import OPENERS
from pisti_accounts.schema import deletions, guards
from pisti_contracts.accounts_pb2 import SessionEnded
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_platform.storage.database import Transaction

PERSONAL_TABLES: Final = [one for one in schema.metadata.sorted_tables if "account_id" in one.c]

_UNDER_AGE: Final = "under age"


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
    announce_change(transaction, confirmed.account_id)
    return deletion


def cancel(transaction: Transaction, account_id: str) -> None:
    accounts_store.get_locked(transaction, account_id)
    if transaction.execute(deletions.delete().filter_by(account_id=account_id)).rowcount:
        announce_change(transaction, account_id)


def close_guest(transaction: Transaction, account_id: str, now_ms: int) -> bool:
    """False for a full account. The sessions end even if an exclusion holds the deletion back."""
    if not accounts_store.get_locked(transaction, account_id).is_guest:
        return False
    transaction.insert_rows(deletions, [Deletion(account_id, _UNDER_AGE, now_ms)], replacing=True)
    code_store.void(transaction, account_id, *OPENERS)
    if carry_out(transaction, account_id, now_ms) is None:
        sign_ins.end_every_session(transaction, account_id, now_ms)
        announcements.to_friends(transaction, account_id, now_ms)
    return True


def is_closed_as_underage(transaction: Transaction, account_id: str) -> bool:
    deletion = find(transaction, account_id)
    return deletion is not None and deletion.request_id == _UNDER_AGE


def ready(transaction: Transaction, now_ms: int) -> Sequence[str]:
    return transaction.execute(_ready(now_ms)).scalars().all()


def carry_out(transaction: Transaction, account_id: str, now_ms: int) -> list[SessionEnded] | None:
    """Gives the sessions that it ended, or None if the deletion has to wait or is cancelled."""
    accounts_store.lock(transaction, account_id)
    if not transaction.execute(_ready(now_ms).where(deletions.c.account_id == account_id)).first():
        return None
    former_names.add(transaction, accounts_store.get(transaction, account_id), now_ms)
    provider_store.bar_if_restricted(transaction, account_id, now_ms)
    ended = sign_ins.end_every_session(transaction, account_id, now_ms)
    announcements.of_deletion(transaction, account_id, now_ms)
    invites.erase_note(transaction, account_id)
    for table in PERSONAL_TABLES:
        transaction.execute(table.delete().filter_by(account_id=account_id))
    for table in (schema.friendships, schema.friend_requests):
        transaction.execute(table.delete().filter_by(other_id=account_id))
    transaction.emit(account_id, AccountDeleted(account_id=account_id, at_ms=now_ms))
    return ended


def _ready(now_ms: int) -> Select[str]:
    account_id = deletions.c.account_id
    is_excluded = exists().where(
        guards.c.account_id == account_id, guards.c.excluded_until_ms > now_ms
    )
    return select(account_id).where(~is_excluded, ~reservations.any_open(account_id))
