"""Accounts in the database."""

from collections.abc import Iterable, Sequence
from typing import Final

from sqlalchemy import bindparam, select

from pisti_accounts.account_changes import announce_change
from pisti_accounts.admission import gate
from pisti_accounts.identity import activity, former_names, sessions
from pisti_accounts.identity.rules.account import Account
from pisti_accounts.identity.rules.usernames import (
    folded,
    looks_like_nickname,
    skeleton,
    taken,
)
from pisti_accounts.moment import Moment
from pisti_accounts.schema import accounts
from pisti_contracts import accounts_pb2 as pb
from pisti_platform.ids import is_id
from pisti_platform.passwords import wrong_password
from pisti_platform.refusals import NotFound
from pisti_platform.storage.database import AnyRow, Transaction
from pisti_platform.storage.one_statement import one_statement
from pisti_platform.storage.statements import is_among

_ALL: Final = select(*(accounts.c[field] for field in Account._fields))
_BY_ID: Final = _ALL.where(is_among(accounts.c.account_id, "ids"))
_BY_SKELETON: Final = _ALL.where(accounts.c.skeleton == bindparam("skeleton"))


def lock(transaction: Transaction, account_id: str) -> None:
    """Until this transaction ends, no other decides anything for the account."""
    lock_all(transaction, [account_id])


def lock_all(transaction: Transaction, account_ids: Iterable[str]) -> None:
    """In one order, so that no two transactions wait for each other."""
    transaction.lock(*(f"accounts: account {one}" for one in sorted(set(account_ids))))


@one_statement
def get(transaction: Transaction, account_id: str) -> Account:
    for account in find_all(transaction, [account_id]):
        return account
    raise NotFound("account_not_found", "No account has that id.")


def get_locked(transaction: Transaction, account_id: str) -> Account:
    lock(transaction, account_id)
    return get(transaction, account_id)


def find_all(transaction: Transaction, account_ids: Sequence[str]) -> list[Account]:
    return _accounts(transaction.execute(_BY_ID, ids=list(filter(is_id, account_ids))))


def find_by_name(transaction: Transaction, username: str) -> Account | None:
    alike = _accounts(transaction.execute(_BY_SKELETON, skeleton=skeleton(username)))
    return next((one for one in alike if folded(one.username) == folded(username)), None)


def create(
    transaction: Transaction,
    account: Account,
    session: pb.Session,
    moment: Moment,
    invite_code: str = "",
) -> None:
    """It refuses an account that the operator does not let in."""
    account_id, now_ms = account.account_id, account.created_at_ms
    reserve_name(transaction, account.username, account_id, moment, is_chosen=not account.is_guest)
    row = {**account._asdict(), "skeleton": skeleton(account.username), "announced": True}
    transaction.connection.execute(accounts.insert(), row)
    sessions.add(transaction, session, now_ms)
    if account.is_guest:
        gate.admit_guest(moment)
        transaction.emit(account_id, pb.GuestCreated(account_id=account_id, at_ms=now_ms))
    else:
        gate.admit(transaction, account_id, invite_code, moment)
        announce_registration(transaction, account_id, now_ms)
    activity.note(transaction, [activity.use_at(account_id, now_ms)])


def accept_terms(transaction: Transaction, account_id: str, moment: Moment) -> Account:
    get_locked(transaction, account_id)
    version = moment.settings.terms_version
    change(transaction, account_id, terms_version=version, terms_accepted_at_ms=moment.now_ms)
    announce_change(transaction, account_id)
    return get(transaction, account_id)


def require_same_password(transaction: Transaction, confirmed: Account) -> None:
    if not has_same_password(transaction, confirmed):
        raise wrong_password()


def change(transaction: Transaction, account_id: str, **values: object) -> None:
    transaction.execute(accounts.update().where(accounts.c.account_id == account_id).values(values))


def has_same_password(transaction: Transaction, confirmed: Account) -> bool:
    """Locks the account. While a password was being checked, it may have changed or gone."""
    lock(transaction, confirmed.account_id)
    stored = find_all(transaction, [confirmed.account_id])
    return any(account.password_hash == confirmed.password_hash for account in stored)


def _accounts(rows: Iterable[AnyRow]) -> list[Account]:
    found = [Account(*row) for row in rows]
    # XP is below zero for as long as a match's void has been heard and its end has not.
    return [one._replace(xp=0) if one.xp < 0 else one for one in found]


def lock_names(transaction: Transaction, *usernames: str) -> None:
    transaction.lock(*(f"accounts: username {one}" for one in sorted(map(skeleton, usernames))))


def bearer_of(transaction: Transaction, username: str) -> str | None:
    """The account that has this name, or one that looks like it."""
    alike = select(accounts.c.account_id).filter_by(skeleton=skeleton(username))
    return transaction.execute(alike).scalar()


def reserve_name(
    transaction: Transaction, username: str, account_id: str, moment: Moment, *, is_chosen: bool
) -> None:
    lock_names(transaction, username)
    if bearer_id := bearer_of(transaction, username):
        is_taken = bearer_id != account_id
    elif former_names.is_held(transaction, username, account_id, moment):
        is_taken = True
    else:
        # A nickname that turned out to be free would give away a bot that bears it.
        is_taken = is_chosen and looks_like_nickname(username)
    if is_taken:
        raise taken()


def announce_registration(transaction: Transaction, account_id: str, at_ms: int) -> None:
    transaction.emit(account_id, pb.AccountRegistered(account_id=account_id, at_ms=at_ms))
