"""Invitations in the database: as the friend has received them, and as the sender knows them.

The two are kept apart, so that one which does not arrive looks to its sender like any other.
"""

from enum import StrEnum
from typing import Final

from sqlalchemy import ColumnElement, bindparam, or_, select, union_all

from pisti_contracts import matchmaking_pb2 as pb
from pisti_matchmaking import announcements
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.rooms import rules
from pisti_matchmaking.schema import invitations, sent_invitations
from pisti_platform.refusals import Limited
from pisti_platform.storage.database import Transaction

_SENT: Final = (
    select(sent_invitations)
    .where(sent_invitations.c.sender_id == bindparam("sender_id"))
    .order_by(sent_invitations.c.friend_id)
)
_OF_ROOM: Final = union_all(
    select(invitations.c.code).filter_by(code=bindparam("code")),
    select(sent_invitations.c.code).filter_by(code=bindparam("code")),
).limit(1)


class Status(StrEnum):
    WAITING = "waiting"
    ACCEPTED = "accepted"
    DISMISSED = "dismissed"
    WITHDRAWN = "withdrawn"


def note_sent(
    transaction: Transaction,
    moment: Moment,
    code: str,
    sender_id: str,
    account_id: str,
    friend_id: str,
) -> bool:
    """False for a repeat too many of one that still waits, which needs no refusal."""
    theirs = select(sent_invitations).filter_by(sender_id=sender_id, account_id=account_id)
    in_a_row = 1
    if last := transaction.execute(theirs).first():
        try:
            in_a_row = rules.count_invitation(last.in_a_row, last.at_ms, moment.now_ms)
        except Limited:
            if (last.code, last.status) == (code, Status.WAITING):
                return False
            raise
    row = (sender_id, account_id, friend_id, code, Status.WAITING.value, in_a_row, moment.now_ms)
    transaction.insert_rows(sent_invitations, [row], replacing=True)
    announcements.room(transaction, code)
    return True


def deliver(
    transaction: Transaction, moment: Moment, code: str, sender_id: str, account_id: str
) -> None:
    row = (account_id, sender_id, code, moment.now_ms)
    transaction.insert_rows(invitations, [row], replacing=True)
    sent = pb.InvitationSent(
        code=code, sender_id=sender_id, recipient_id=account_id, at_ms=moment.now_ms
    )
    transaction.emit(code, sent)


def sent_by(transaction: Transaction, sender_id: str, code: str = "") -> list[pb.SentInvitation]:
    """To any room, unless one is named."""
    return [
        pb.SentInvitation(friend_id=row.friend_id, status=row.status, at_ms=row.at_ms)
        for row in transaction.execute(_SENT, sender_id=sender_id)
        if code in ("", row.code)
    ]


def accept(transaction: Transaction, moment: Moment, code: str, account_id: str) -> None:
    if _has_none(transaction, code):
        return
    which = {"code": code, "account_id": account_id}
    _end(transaction, moment, Status.ACCEPTED, **which)
    transaction.execute(sent_invitations.delete().filter_by(**which))


def dismiss(transaction: Transaction, moment: Moment, code: str, account_id: str) -> None:
    which = {"code": code, "account_id": account_id}
    for sender_id in _end(transaction, moment, Status.DISMISSED, **which):
        _mark(transaction, Status.DISMISSED, sender_id=sender_id, **which)


def withdraw(transaction: Transaction, moment: Moment, **which: str) -> None:
    if _has_none(transaction, which.get("code")):
        return
    _end(transaction, moment, Status.WITHDRAWN, **which)
    _mark(transaction, Status.WITHDRAWN, **which)


def suspend(transaction: Transaction, moment: Moment, code: str) -> None:
    """The room is full. They are listed again if a seat comes free."""
    if _has_none(transaction, code):
        return
    for row in transaction.execute(select(invitations).filter_by(code=code)).all():
        _announce_end(transaction, moment, Status.WITHDRAWN, code, row.sender_id, row.account_id)


def end_between(transaction: Transaction, moment: Moment, one: str, other: str) -> None:
    withdraw(transaction, moment, sender_id=one, account_id=other)
    withdraw(transaction, moment, sender_id=other, account_id=one)


def end_all(transaction: Transaction, moment: Moment, account_id: str, until_ms: int = 0) -> None:
    """Those that the account has sent and received. No sender is told, as it may be for a ban."""
    is_theirs = or_(invitations.c.account_id == account_id, invitations.c.sender_id == account_id)
    if until_ms:
        is_theirs &= invitations.c.at_ms <= until_ms
    _end(transaction, moment, Status.WITHDRAWN, is_theirs)


def forget(transaction: Transaction, moment: Moment, account_id: str) -> None:
    end_all(transaction, moment, account_id)
    sent = sent_invitations.c
    _forget_sent(transaction, or_(sent.account_id == account_id, sent.sender_id == account_id))


def forget_older(transaction: Transaction, moment: Moment, than_ms: int) -> None:
    _end(transaction, moment, Status.WITHDRAWN, invitations.c.at_ms < than_ms)
    _forget_sent(transaction, sent_invitations.c.at_ms < than_ms)


def _has_none(transaction: Transaction, code: str | None) -> bool:
    """Most rooms fill by their code, and one cheap look spares them the rest."""
    return code is not None and transaction.execute(_OF_ROOM, code=code).first() is None


def _end(
    transaction: Transaction,
    moment: Moment,
    reason: Status,
    *conditions: ColumnElement[bool],
    **which: str,
) -> list[str]:
    """Gives their senders."""
    ended = invitations.delete().where(*conditions).filter_by(**which)
    rows = transaction.execute(ended.returning(invitations)).all()
    for row in rows:
        _announce_end(transaction, moment, reason, row.code, row.sender_id, row.account_id)
    return [row.sender_id for row in rows]


def _announce_end(
    transaction: Transaction, moment: Moment, reason: Status, code: str, sender_id: str, to_id: str
) -> None:
    ended = pb.InvitationEnded(
        code=code, sender_id=sender_id, recipient_id=to_id, at_ms=moment.now_ms, reason=reason
    )
    transaction.emit(code, ended)


def _mark(transaction: Transaction, status: Status, **which: str) -> None:
    marked = (
        sent_invitations.update().filter_by(status=Status.WAITING, **which).values(status=status)
    )
    for code in set(transaction.execute(marked.returning(sent_invitations.c.code)).scalars()):
        announcements.room(transaction, code)


def _forget_sent(transaction: Transaction, condition: ColumnElement[bool]) -> None:
    forgotten = sent_invitations.delete().where(condition).returning(sent_invitations.c.code)
    for code in set(transaction.execute(forgotten).scalars()):
        announcements.room(transaction, code)
