"""The transactions that sign in by a link, make one and undo one."""

from pisti_accounts.identity import credentials, sign_ins
from pisti_accounts.identity import store as accounts_store
from pisti_accounts.identity.rules.account import Account
from pisti_accounts.identity.rules.registration import Person
from pisti_accounts.moment import Moment
from pisti_accounts.protection import store as protection_store
from pisti_accounts.provider import rules, store
from pisti_accounts.provider.rules import OutsideId
from pisti_accounts.recovery import ways_back
from pisti_contracts.accounts_pb2 import Session, SessionEnded, SignInResponse
from pisti_platform.refusals import Conflict
from pisti_platform.storage.database import Transaction


def sign_in(
    transaction: Transaction,
    outside: OutsideId,
    session: Session,
    now_ms: int,
    *,
    allow_banned: bool,
) -> SignInResponse | None:
    """None if the link has gone since it was looked up."""
    accounts_store.lock(transaction, session.account_id)
    if store.account_id_of(transaction, outside) != session.account_id:
        return None
    return sign_ins.begin(transaction, session, now_ms, allow_banned=allow_banned)


def register(
    transaction: Transaction,
    outside: OutsideId,
    account: Account,
    session: Session,
    invite_code: str,
    moment: Moment,
) -> None:
    store.lock(transaction, outside)
    if store.account_id_of(transaction, outside):
        raise rules.taken()
    store.require_not_barred(transaction, outside, moment)
    accounts_store.create(transaction, account, session, moment, invite_code)
    store.add(transaction, outside, account.account_id, moment.now_ms)


def is_linked(
    transaction: Transaction, outside: OutsideId, account_id: str, moment: Moment
) -> bool:
    """Whether these two are linked already. It refuses if they cannot be."""
    if (owner := store.account_id_of(transaction, outside)) == account_id:
        return True
    if owner:
        raise rules.taken()
    if store.link_at(transaction, account_id, outside.issuer):
        detail = "This account is linked to another account at the provider. Unlink that first."
        raise Conflict("already_linked", detail)
    store.require_not_barred(transaction, outside, moment)
    return False


def link(
    transaction: Transaction, outside: OutsideId, confirmed: Account, moment: Moment
) -> Account:
    store.lock(transaction, outside)
    accounts_store.require_same_password(transaction, confirmed)
    if not is_linked(transaction, outside, confirmed.account_id, moment):
        store.add(transaction, outside, confirmed.account_id, moment.now_ms)
        ways_back.announce(transaction, confirmed.account_id, "provider_linked", moment.now_ms)
    return confirmed


def link_guest(
    transaction: Transaction,
    outside: OutsideId,
    account_id: str,
    person: Person,
    unknown_hash: str,
    invite_code: str,
    moment: Moment,
) -> Account:
    store.lock(transaction, outside)
    account = accounts_store.get_locked(transaction, account_id)
    if is_linked(transaction, outside, account_id, moment):
        return account
    if not account.is_guest:
        raise credentials.not_a_guest()
    accounts_store.change(transaction, account_id, passwordless=True)
    store.add(transaction, outside, account_id, moment.now_ms)
    return credentials.upgrade(transaction, account_id, person, unknown_hash, invite_code, moment)


def unlink(
    transaction: Transaction, confirmed: Account, session_id: str, now_ms: int
) -> list[SessionEnded]:
    account_id = confirmed.account_id
    accounts_store.require_same_password(transaction, confirmed)
    if not store.remove_all(transaction, account_id):
        return []
    rules.require_may_unlink(protection_store.guards_of(transaction, account_id), now_ms)
    ways_back.announce(transaction, account_id, "provider_unlinked", now_ms)
    # Whoever came in by the link must not stay.
    return sign_ins.sign_out_others(transaction, account_id, session_id, now_ms)
