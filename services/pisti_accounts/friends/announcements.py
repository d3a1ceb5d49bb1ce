"""Publishes FriendsChanged. It goes by what a player is shown, and so can tell them no more."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from sqlalchemy import select

from pisti_accounts.friends import rules, visibility
from pisti_accounts.friends.rules import Change, Tie
from pisti_accounts.schema import friendships
from pisti_contracts.friends_pb2 import FriendsChanged
from pisti_platform.storage.database import Transaction


@contextmanager
def between(
    transaction: Transaction, pairs: Iterable[tuple[str, str]], now_ms: int
) -> Iterator[None]:
    """Tells both of each pair what the enclosed work changed for them. The caller holds locks."""
    views = sorted({view for one, other in pairs for view in ((one, other), (other, one))})

    def look() -> list[Tie]:
        return [
            visibility.ties_to(transaction, other, now_ms, viewer_id=viewer).get(viewer, Tie())
            for viewer, other in views
        ]

    earlier = look()
    yield
    for (viewer, other), before, after in zip(views, earlier, look(), strict=True):
        for change in rules.changes(before, after):
            tell(transaction, viewer, change, other, now_ms)


def to_friends(transaction: Transaction, account_id: str, now_ms: int) -> None:
    """The account's level, frame, avatar or presence has changed."""
    friends = select(friendships.c.other_id).where(visibility.are_friends_of(account_id))
    for friend in transaction.execute(friends).scalars().all():
        tell(transaction, friend, Change.OTHER, account_id, now_ms)


def of_new_name(transaction: Transaction, account_id: str, now_ms: int) -> None:
    for viewer in visibility.ties_to(transaction, account_id, now_ms):
        tell(transaction, viewer, Change.OTHER, account_id, now_ms)


def of_deletion(transaction: Transaction, account_id: str, now_ms: int) -> None:
    """Before the account is erased."""
    for viewer, tie in visibility.ties_to(transaction, account_id, now_ms).items():
        for change in rules.changes(tie, Tie()):
            tell(transaction, viewer, change, account_id, now_ms)


def tell(
    transaction: Transaction, account_id: str, change: Change, other_id: str, now_ms: int
) -> None:
    named = "" if change is Change.OTHER else other_id
    changed = FriendsChanged(account_id=account_id, at_ms=now_ms, change=change, other_id=named)
    transaction.emit(account_id, changed)
