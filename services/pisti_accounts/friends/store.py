"""Friendships in the database. Each is two rows, one for either friend."""

from typing import Final

from sqlalchemy import bindparam, func, select

from pisti_accounts.friends import announcements, rules
from pisti_accounts.friends.visibility import are_friends_of
from pisti_accounts.identity import presence_store, views
from pisti_accounts.identity import store as accounts_store
from pisti_accounts.identity.rules.usernames import folded
from pisti_accounts.moment import Moment
from pisti_accounts.schema import friendships
from pisti_contracts.friends_pb2 import Friend, FriendshipChanged
from pisti_platform.ids import is_id
from pisti_platform.refusals import NotFound
from pisti_platform.storage.database import Transaction

_OWN: Final = select(friendships).where(are_friends_of(bindparam("account_id")))


def lock(transaction: Transaction, one: str, other: str) -> None:
    accounts_store.lock_all(transaction, (one, other))


def of(transaction: Transaction, account_id: str, moment: Moment) -> list[Friend]:
    """By name."""
    rows = {row.other_id: row for row in transaction.execute(_OWN, account_id=account_id)}
    if not rows:
        return []
    online = presence_store.online_among(transaction, list(rows), moment.now_ms)
    return [
        Friend(
            friend_id=rows[one.account_id].friend_id,
            profile=views.profile(one, moment),
            since_ms=rows[one.account_id].since_ms,
            online=one.account_id in online,
        )
        for one in sorted(
            accounts_store.find_all(transaction, list(rows)), key=lambda a: folded(a.username)
        )
    ]


def between(transaction: Transaction, account_id: str, other_id: str) -> str | None:
    one = select(friendships.c.friend_id).filter_by(account_id=account_id, other_id=other_id)
    return transaction.execute(one).scalar()


def find_other(transaction: Transaction, account_id: str, friend_id: str) -> str | None:
    one = (
        select(friendships.c.other_id)
        .filter_by(friend_id=friend_id)
        .where(are_friends_of(account_id))
    )
    return transaction.execute(one).scalar() if is_id(friend_id) else None


def get_other(transaction: Transaction, account_id: str, friend_id: str) -> str:
    if other_id := find_other(transaction, account_id, friend_id):
        return other_id
    raise NotFound("friend_not_found", "You have no such friend.")


def require_room(transaction: Transaction, account_id: str, moment: Moment) -> None:
    rules.require_room_for_friend(_count(transaction, account_id), moment.settings)


def begin(
    transaction: Transaction, account_id: str, other_id: str, friend_id: str, moment: Moment
) -> None:
    """The caller holds both locks, and `account_id` is the one who acts."""
    require_room(transaction, account_id, moment)
    rules.require_room_at_other(_count(transaction, other_id), moment.settings)
    pairs = ((account_id, other_id), (other_id, account_id))
    transaction.insert_rows(friendships, [(*pair, friend_id, moment.now_ms) for pair in pairs])
    _announce(transaction, account_id, other_id, ended_at_ms=None)


def end(transaction: Transaction, account_id: str, other_id: str, now_ms: int) -> None:
    lock(transaction, account_id, other_id)
    if between(transaction, account_id, other_id):
        for one, other in ((account_id, other_id), (other_id, account_id)):
            transaction.execute(friendships.delete().filter_by(account_id=one, other_id=other))
        _announce(transaction, account_id, other_id, ended_at_ms=now_ms)


def remove(transaction: Transaction, account_id: str, friend_id: str, now_ms: int) -> None:
    other_id = get_other(transaction, account_id, friend_id)
    lock(transaction, account_id, other_id)
    with announcements.between(transaction, [(account_id, other_id)], now_ms):
        end(transaction, account_id, other_id, now_ms)


def _count(transaction: Transaction, account_id: str) -> int:
    count = select(func.count()).where(friendships.c.account_id == account_id)
    return int(transaction.execute(count).scalar_one())


def _announce(transaction: Transaction, one: str, other: str, *, ended_at_ms: int | None) -> None:
    lesser, greater = sorted((one, other))
    changed = FriendshipChanged(account_id=lesser, other_id=greater, ended_at_ms=ended_at_ms)
    transaction.emit(lesser, changed)
