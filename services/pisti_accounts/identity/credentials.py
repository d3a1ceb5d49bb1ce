"""Giving an account its name and password: a guest's upgrade, and a new password."""

from pisti_accounts.friends import announcements
from pisti_accounts.identity import ban_store, sessions, store
from pisti_accounts.identity.rules import bans
from pisti_accounts.identity.rules.account import Account
from pisti_accounts.identity.rules.registration import Person
from pisti_accounts.identity.rules.usernames import skeleton
from pisti_accounts.moment import Moment
from pisti_contracts.accounts_pb2 import SessionEnded
from pisti_platform.refusals import Conflict
from pisti_platform.storage.database import Transaction


def upgrade_guest(
    transaction: Transaction, account_id: str, person: Person, password_hash: str, moment: Moment
) -> Account:
    if not store.get_locked(transaction, account_id).is_guest:
        raise Conflict("not_a_guest", "This is already a full account.")
    bans.require_none(ban_store.current(transaction, account_id, moment.now_ms))
    store.reserve_name(transaction, person.username, account_id, moment, is_chosen=True)
    name_key = skeleton(person.username)
    store.change(
        transaction, account_id, **person._asdict(), skeleton=name_key, password_hash=password_hash
    )
    store.announce_registration(transaction, account_id, moment.now_ms)
    announcements.of_new_name(transaction, account_id, moment.now_ms)
    return store.accept_terms(transaction, account_id, moment)


def change_password(
    transaction: Transaction, confirmed: Account, password_hash: str, session_id: str, now_ms: int
) -> list[SessionEnded]:
    store.require_same_password(transaction, confirmed)
    store.change(transaction, confirmed.account_id, password_hash=password_hash)
    if ended := sessions.end_all(transaction, confirmed.account_id, now_ms, but=session_id):
        announcements.to_friends(transaction, confirmed.account_id, now_ms)
    return ended
