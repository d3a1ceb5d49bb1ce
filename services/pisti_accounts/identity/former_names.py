"""Holds back a name that was changed, and that of a deleted player who had something against them.

Every deleted name is noted, as a report or a block may be heard after the deletion. Neither the
name nor the account's id is stored, only a digest of each.
"""

import hashlib
from collections.abc import Collection
from typing import Final

from sqlalchemy import select

from pisti_accounts.identity.rules.account import Account
from pisti_accounts.identity.rules.usernames import skeleton
from pisti_accounts.moment import Moment
from pisti_accounts.schema import accounts, ban_orders, former_names
from pisti_platform.calendar import DAY_MS
from pisti_platform.storage.database import Transaction

# How long an event about a deleted player may still be on its way.
_LATE_MS: Final = 7 * DAY_MS

_COLUMNS: Final = former_names.c


def mark(transaction: Transaction, account_ids: Collection[str]) -> None:
    """These players were sanctioned, reported or blocked. The caller holds their locks."""
    for account_id in sorted(account_ids):
        unmarked = accounts.update().filter_by(account_id=account_id, marked=False)
        transaction.execute(unmarked.values(marked=True))
    theirs = _COLUMNS.account_digest.in_([_digest(one) for one in account_ids])
    transaction.execute(former_names.update().where(theirs).values(held=True))


def add(transaction: Transaction, account: Account, now_ms: int) -> None:
    """Before the account is erased."""
    own = {"account_id": account.account_id}
    bans = select(ban_orders.c.key).filter_by(**own).where(ban_orders.c.reason.is_not(None))
    held = transaction.execute(select(accounts.c.marked | bans.exists()).filter_by(**own))
    row = (_digest(account.account_id), _digest(skeleton(account.username)), now_ms, held.scalar())
    transaction.insert_rows(former_names, [row])


def hold(transaction: Transaction, renamed: Account, now_ms: int, *, may_return: bool) -> None:
    """Holds the name that the account is giving up."""
    key = _return_key(renamed.account_id, renamed.username)
    row = (key if may_return else _digest(key), _digest(skeleton(renamed.username)), now_ms, True)
    transaction.insert_rows(former_names, [row], replacing=True)


def is_held(transaction: Transaction, username: str, account_id: str, moment: Moment) -> bool:
    """Against this account, which may go back to a name that it gave up by itself."""
    alike = select(former_names).filter_by(name_digest=_digest(skeleton(username)), held=True)
    recent = alike.where(_COLUMNS.deleted_at_ms > _held_since_ms(moment))
    others = recent.where(_COLUMNS.account_digest != _return_key(account_id, username))
    return transaction.execute(others).first() is not None


def forget_expired(transaction: Transaction, moment: Moment) -> None:
    is_over = _COLUMNS.deleted_at_ms <= _held_since_ms(moment)
    is_clean = ~_COLUMNS.held & (_COLUMNS.deleted_at_ms <= moment.now_ms - _LATE_MS)
    transaction.execute(former_names.delete().where(is_over | is_clean))


def _return_key(account_id: str, username: str) -> str:
    return _digest(f"{account_id} {skeleton(username)}")


def _held_since_ms(moment: Moment) -> int:
    return moment.now_ms - moment.settings.name_hold_days * DAY_MS


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
