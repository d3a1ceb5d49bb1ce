"""Challenges in the database. Each function that changes what a player is shown announces it.

The caller holds the lock of the challenge's sender.
"""

from collections.abc import Sequence
from typing import Final

from sqlalchemy import ColumnElement, bindparam, or_, select

from pisti_contracts.challenges_pb2 import ChallengeChanged
from pisti_matchmaking.challenges.rules import Challenge, Status
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.schema import challenges
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.one_statement import one_statement
from pisti_platform.storage.statements import is_among

_COLUMNS: Final = challenges.c
_IS_WAITING: Final = _COLUMNS.status == Status.WAITING.value
_WAITING_FROM: Final = select(challenges).where(
    _IS_WAITING, is_among(_COLUMNS.sender_id, "account_ids")
)
_WAITING_FOR: Final = (
    select(challenges)
    .where(_COLUMNS.recipient_id == bindparam("account_id"), _IS_WAITING, _COLUMNS.is_delivered)
    .order_by(_COLUMNS.at_ms, _COLUMNS.challenge_id)
)
# A crowd that challenges one player must not make their list endless.
_MOST_RECEIVED: Final = 50


def find(transaction: Transaction, challenge_id: str) -> Challenge | None:
    return next(iter(_where(transaction, _COLUMNS.challenge_id == challenge_id)), None)


def sent_by(transaction: Transaction, account_id: str) -> list[Challenge]:
    """Oldest first, and also those that have ended."""
    return _where(transaction, _COLUMNS.sender_id == account_id)


def received_by(transaction: Transaction, account_id: str) -> list[Challenge]:
    return _where(transaction, _COLUMNS.recipient_id == account_id, _COLUMNS.is_delivered)


def waiting_from(transaction: Transaction, *account_ids: str) -> list[Challenge]:
    rows = transaction.execute(_WAITING_FROM, account_ids=account_ids)
    return sorted((Challenge(*row) for row in rows), key=lambda one: (one.at_ms, one.challenge_id))


def waiting_for(transaction: Transaction, account_id: str) -> list[Challenge]:
    rows = transaction.execute(_WAITING_FOR, account_id=account_id).all()
    return [Challenge(*row) for row in rows[-_MOST_RECEIVED:]]


def add(transaction: Transaction, moment: Moment, challenge: Challenge) -> None:
    transaction.execute(challenges.insert(), **challenge._asdict())
    _tell_both(transaction, moment, challenge)


def end(
    transaction: Transaction, moment: Moment, challenge: Challenge, status: Status
) -> Challenge:
    """One whose time is over has expired, whatever ends it."""
    ended = challenge._replace(
        status=(status if challenge.waits_at(moment.now_ms) else Status.EXPIRED).value
    )
    _change(transaction, challenge, status=ended.status)
    _tell_both(transaction, moment, ended)
    return ended


def note_table(transaction: Transaction, challenge: Challenge, table_id: str) -> Challenge:
    _change(transaction, challenge, table_id=table_id)
    return challenge._replace(table_id=table_id)


def withdraw_sent(transaction: Transaction, moment: Moment, account_ids: Sequence[str]) -> None:
    for challenge in waiting_from(transaction, *account_ids) if account_ids else ():
        end(transaction, moment, challenge, Status.WITHDRAWN)


def hide_between(transaction: Transaction, moment: Moment, one: str, other: str) -> None:
    """For a block, or a friendship that has ended."""
    pair = (one, other)
    _hide(transaction, moment, _COLUMNS.sender_id.in_(pair), _COLUMNS.recipient_id.in_(pair))


def account_banned(transaction: Transaction, moment: Moment, account_id: str, at_ms: int) -> None:
    for challenge in waiting_from(transaction, account_id):
        if challenge.wish.came_before(at_ms):
            end(transaction, moment, challenge, Status.WITHDRAWN)
    _hide(transaction, moment, _COLUMNS.recipient_id == account_id, _COLUMNS.at_ms <= at_ms)


def end_for_maintenance(transaction: Transaction, moment: Moment) -> None:
    for challenge in _where(transaction, _IS_WAITING):
        end(transaction, moment, challenge, Status.MAINTENANCE)


@one_statement
def run_out(transaction: Transaction, moment: Moment) -> Sequence[Challenge]:
    return _where(transaction, _IS_WAITING, _COLUMNS.until_ms <= moment.now_ms)


def forget(transaction: Transaction, moment: Moment, account_id: str) -> None:
    is_theirs = or_(_COLUMNS.sender_id == account_id, _COLUMNS.recipient_id == account_id)
    for challenge in _where(transaction, is_theirs, _IS_WAITING):
        end(transaction, moment, challenge, Status.WITHDRAWN)
    transaction.execute(challenges.delete().where(is_theirs))


def forget_older(transaction: Transaction, than_ms: int) -> None:
    transaction.execute(challenges.delete().where(_COLUMNS.at_ms < than_ms, ~_IS_WAITING))


def _hide(transaction: Transaction, moment: Moment, *which: ColumnElement[bool]) -> None:
    """Only the recipient loses it. A change for the sender would betray a block, a ban or a bot."""
    for challenge in _where(transaction, _IS_WAITING, _COLUMNS.is_delivered, *which):
        _change(transaction, challenge, is_delivered=False)
        gone = challenge._replace(status=Status.WITHDRAWN.value)
        _tell(transaction, moment, gone, gone.recipient_id, gone.sender_id)


def _where(transaction: Transaction, *conditions: ColumnElement[bool]) -> list[Challenge]:
    found = select(challenges).where(*conditions).order_by(_COLUMNS.at_ms, _COLUMNS.challenge_id)
    return [Challenge(*row) for row in transaction.execute(found)]


def _change(transaction: Transaction, challenge: Challenge, **values: object) -> None:
    same = challenges.update().filter_by(challenge_id=challenge.challenge_id)
    transaction.execute(same.values(values))


def _tell_both(transaction: Transaction, moment: Moment, challenge: Challenge) -> None:
    # A notice that could name a person and not a bot would tell them apart.
    was_answered = challenge.status in (Status.ACCEPTED, Status.DECLINED)
    other_id = challenge.recipient_id if was_answered else ""
    _tell(transaction, moment, challenge, challenge.sender_id, other_id)
    if challenge.is_delivered:
        _tell(transaction, moment, challenge, challenge.recipient_id, challenge.sender_id)


def _tell(
    transaction: Transaction, moment: Moment, challenge: Challenge, account_id: str, other_id: str
) -> None:
    event = ChallengeChanged(
        account_id=account_id,
        challenge_id=challenge.challenge_id,
        is_sender=account_id == challenge.sender_id,
        other_id=other_id,
        status=challenge.status,
        at_ms=moment.now_ms,
        until_ms=challenge.until_ms,
        between_friends=challenge.met_at_table_id is None,
    )
    transaction.emit(account_id, event)
