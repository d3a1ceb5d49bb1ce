"""The SQL of pushes that wait to be sent."""

from collections.abc import Collection, Sequence
from typing import Final

from sqlalchemy import ColumnElement, bindparam, select, tuple_

from pisti_inbox.push.rules import occasions
from pisti_inbox.push.store import lock
from pisti_inbox.schema import push_subscriptions, pushes
from pisti_platform.storage.database import AnyRow, Transaction
from pisti_platform.storage.statements import is_among

_DEVICE: Final = push_subscriptions.c
_DEVICES: Final = select(_DEVICE.session_id, _DEVICE.sorts).where(
    _DEVICE.account_id == bindparam("account_id")
)
_OWNERS: Final = select(_DEVICE.account_id).where(is_among(_DEVICE.account_id, "ids"))
_IS_DUE: Final = (
    (pushes.c.session_id == _DEVICE.session_id)
    & (pushes.c.due_at_ms <= bindparam("now_ms"))
    & (pushes.c.stale_at_ms > bindparam("now_ms"))
    & (_DEVICE.expires_at_ms > bindparam("now_ms"))
)
_SERVICES_DUE: Final = select(_DEVICE.service).where(_IS_DUE).distinct()


def add(transaction: Transaction, push: occasions.Push, now_ms: int) -> bool:
    """For each device that wants it. Gives whether any does."""
    if push.stale_at_ms <= now_ms or not _devices(transaction, push.account_id):
        return False
    lock(transaction)
    session_ids = [
        device.session_id
        for device in _devices(transaction, push.account_id)
        if push.sort in device.sorts.split() and _may_buzz(transaction, device.session_id, push)
    ]
    facts = {name: getattr(push, name) for name in pushes.c.keys() if hasattr(push, name)}  # noqa: SIM118
    for session_id in session_ids:
        row = facts | {"session_id": session_id, "due_at_ms": now_ms, "attempts": 0}
        transaction.execute(transaction.insert(pushes).values(row).on_conflict_do_nothing())
    return bool(session_ids)


def call_off(
    transaction: Transaction, account_id: str, at_ms: int, *which: ColumnElement[bool]
) -> None:
    """Makes stale those of the account's pushes that are no newer than `at_ms`."""
    if session_ids := [device.session_id for device in _devices(transaction, account_id)]:
        lock(transaction)
        own = pushes.c.session_id.in_(session_ids), pushes.c.at_ms <= at_ms
        over = pushes.update().where(*own, pushes.c.stale_at_ms > at_ms, *which)
        transaction.execute(over.values(stale_at_ms=at_ms, due_at_ms=None))


def with_devices(transaction: Transaction, account_ids: Collection[str]) -> set[str]:
    if not account_ids:
        return set()
    return set(transaction.execute(_OWNERS, ids=list(account_ids)).scalars())


def services_due(transaction: Transaction, now_ms: int) -> Sequence[str]:
    return transaction.execute(_SERVICES_DUE, now_ms=now_ms).scalars().all()


def take(transaction: Transaction, service: str, most: int, now_ms: int) -> Sequence[AnyRow]:
    """The most urgent, with their devices. No replica takes them again, even after a crash."""
    lock(transaction)
    device = (_DEVICE.endpoint, _DEVICE.p256dh, _DEVICE.auth, _DEVICE.site)
    due = select(pushes, *device).where(_IS_DUE, _DEVICE.service == service)
    rows = transaction.execute(due.order_by(pushes.c.stale_at_ms).limit(most), now_ms=now_ms).all()
    if rows:
        keys = [(row.session_id, row.subject) for row in rows]
        taken = pushes.update().where(tuple_(pushes.c.session_id, pushes.c.subject).in_(keys))
        transaction.execute(taken.values(due_at_ms=None, attempts=pushes.c.attempts + 1))
    return rows


def put_off(transaction: Transaction, push: AnyRow, due_at_ms: int) -> None:
    lock(transaction)
    same = pushes.update().filter_by(session_id=push.session_id, subject=push.subject)
    transaction.execute(same.where(pushes.c.stale_at_ms > due_at_ms).values(due_at_ms=due_at_ms))


def forget_old(transaction: Transaction, now_ms: int) -> None:
    lock(transaction)
    transaction.execute(pushes.delete().where(pushes.c.stale_at_ms < now_ms - occasions.MEMORY_MS))


def _devices(transaction: Transaction, account_id: str) -> Sequence[AnyRow]:
    return transaction.execute(_DEVICES, account_id=account_id).all()


def _may_buzz(transaction: Transaction, session_id: str, push: occasions.Push) -> bool:
    if not push.sender_id:
        return True
    earlier = select(pushes.c.at_ms).filter_by(session_id=session_id, sender_id=push.sender_id)
    return occasions.may_invite_again(push.at_ms, transaction.execute(earlier).scalars().all())
