"""The SQL of the server's key and the devices' subscriptions."""

from typing import Final

from sqlalchemy import ColumnElement, select

from pisti_contracts import push_pb2 as pb
from pisti_inbox.schema import push_bars, push_key, push_subscriptions, pushes
from pisti_platform.storage.database import Transaction

MAX_DEVICES: Final = 10
# A gateway checks a session once a minute, so it may admit one that has ended for so long.
_BAR_MS: Final = 120_000

_DEVICE: Final = push_subscriptions.c


def lock(transaction: Transaction) -> None:
    """Every writer takes it. Their work is rare and brief, and its rows overlap in any order."""
    transaction.lock("push")


def first_key(transaction: Transaction, pem: str) -> str:
    """Keeps the key, unless there is one. Gives the one that is kept."""
    lock(transaction)
    transaction.execute(
        transaction.insert(push_key).values(number=1, pem=pem).on_conflict_do_nothing()
    )
    return str(transaction.execute(select(push_key.c.pem)).scalar_one())


def of_session(transaction: Transaction, session_id: str) -> pb.PushSubscription | None:
    return next(iter(_shown(transaction, _DEVICE.session_id == session_id)), None)


def of_account(transaction: Transaction, account_id: str) -> list[pb.PushSubscription]:
    return _shown(transaction, _DEVICE.account_id == account_id)


def subscribe(
    transaction: Transaction, request: pb.SubscribeRequest, service: str, now_ms: int
) -> pb.PushSubscription | None:
    """Gives None if the session has just ended."""
    lock(transaction)
    is_caller = push_bars.c.id.in_([request.session_id, request.account_id])
    bars = select(push_bars).where(is_caller, push_bars.c.until_ms > now_ms)
    if transaction.execute(bars).first():
        return None
    is_other = _DEVICE.session_id != request.session_id
    _remove(transaction, is_other, _DEVICE.endpoint == request.endpoint)
    others = select(_DEVICE.session_id).where(is_other, _DEVICE.account_id == request.account_id)
    oldest = others.order_by(_DEVICE.saved_at_ms.desc()).offset(MAX_DEVICES - 1)
    _remove(transaction, _DEVICE.session_id.in_(transaction.execute(oldest).scalars().all()))
    row = (
        *(request.session_id, request.account_id, request.endpoint, request.p256dh, request.auth),
        *(service, request.site, " ".join(request.sorts), now_ms, request.expires_at_ms),
    )
    transaction.insert_rows(push_subscriptions, [row], replacing=True)
    return of_session(transaction, request.session_id)


def unsubscribe(transaction: Transaction, session_id: str) -> None:
    lock(transaction)
    _remove(transaction, _DEVICE.session_id == session_id)


def remove_endpoint(transaction: Transaction, endpoint: str) -> None:
    lock(transaction)
    _remove(transaction, _DEVICE.endpoint == endpoint)


def end_session(transaction: Transaction, session_id: str, at_ms: int, now_ms: int) -> None:
    unsubscribe(transaction, session_id)
    _bar(transaction, session_id, at_ms + _BAR_MS, now_ms)


def ban(transaction: Transaction, account_id: str, at_ms: int, now_ms: int) -> None:
    """A guest's session outlives a ban. If the news is old, what was made since then stays."""
    lock(transaction)
    _remove(transaction, _DEVICE.account_id == account_id, _DEVICE.saved_at_ms <= at_ms + _BAR_MS)
    _bar(transaction, account_id, at_ms + _BAR_MS, now_ms)


def lift_ban(transaction: Transaction, account_id: str) -> None:
    lock(transaction)
    transaction.execute(push_bars.delete().filter_by(id=account_id))


def erase(transaction: Transaction, account_id: str) -> None:
    lock(transaction)
    _remove(transaction, _DEVICE.account_id == account_id)
    transaction.execute(pushes.delete().filter_by(sender_id=account_id))


def forget_expired(transaction: Transaction, now_ms: int) -> None:
    """No event tells that a session has run out."""
    lock(transaction)
    _remove(transaction, _DEVICE.expires_at_ms <= now_ms)
    transaction.execute(push_bars.delete().where(push_bars.c.until_ms <= now_ms))


def _bar(transaction: Transaction, barred_id: str, until_ms: int, now_ms: int) -> None:
    if until_ms > now_ms:
        transaction.insert_rows(push_bars, [(barred_id, until_ms)], replacing=True)


def _remove(transaction: Transaction, *which: ColumnElement[bool]) -> None:
    removing = push_subscriptions.delete().where(*which).returning(_DEVICE.session_id)
    if gone := transaction.execute(removing).scalars().all():
        transaction.execute(pushes.delete().where(pushes.c.session_id.in_(gone)))


def _shown(transaction: Transaction, which: ColumnElement[bool]) -> list[pb.PushSubscription]:
    rows = transaction.execute(select(push_subscriptions).where(which).order_by("saved_at_ms"))
    return [
        pb.PushSubscription(
            service=row.service, sorts=row.sorts.split(), saved_at_ms=row.saved_at_ms
        )
        for row in rows
    ]
