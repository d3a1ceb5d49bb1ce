"""The review queue: lines that moderation flagged, and players' reports."""

from typing import NamedTuple

from sqlalchemy import select

from pisti_chat.bans import store as bans
from pisti_chat.messages import store as messages
from pisti_chat.messages.rules.table_roster import TableRoster
from pisti_chat.messages.store import enum_name
from pisti_chat.sanctions import store as offences
from pisti_chat.schema import reviews
from pisti_chat.settings import PAGING
from pisti_contracts import chat_review_pb2 as pb
from pisti_contracts.chat_pb2 import OwnReport, PlayerReported, ReportUpheld
from pisti_moderation.verdicts import Reason
from pisti_platform.paging import Page, serial
from pisti_platform.refusals import Conflict, NotFound
from pisti_platform.storage.database import AnyRow, Transaction


class Report(NamedTuple):
    seat: int
    reason: Reason
    number: int | None
    note: str


def flag(transaction: Transaction, message: AnyRow) -> None:
    transaction.execute(
        reviews.insert().values(
            table_id=message.table_id,
            seat=message.seat,
            account_id=message.account_id,
            reporter_id="",
            reason=message.reason,
            note="",
            message_id=message.id,
            at_ms=message.at_ms,
            published=True,
        )
    )


def file(transaction: Transaction, roster: TableRoster, report: Report, now_ms: int) -> None:
    """Nothing is kept about an account that has been deleted since the match."""
    offences.lock(transaction, roster.account_id)
    if bans.is_deleted(transaction, roster.other(report.seat).account_id):
        return
    case = {
        "table_id": roster.table_id,
        "seat": report.seat,
        "account_id": roster.other(report.seat).account_id,
        "reporter_id": roster.account_id,
        "reason": report.reason,
        "message_id": _reported_message_id(transaction, roster, report),
    }
    if not transaction.execute(select(reviews.c.id).filter_by(**case)).first():
        insert = reviews.insert().values(**case, note=report.note, at_ms=now_ms, published=True)
        publish(transaction, transaction.execute(insert.returning(reviews)).one())


def publish(transaction: Transaction, review: AnyRow) -> None:
    """Only a player's report on a person is an event."""
    if review.reporter_id and review.account_id:
        event = PlayerReported(account_id=review.account_id, at_ms=review.at_ms)
        transaction.emit(review.account_id, event)


def filed_by(transaction: Transaction, account_id: str) -> list[OwnReport]:
    """Without their outcomes, which could tell a bot from a person."""
    query = select(reviews).filter_by(reporter_id=account_id).order_by(reviews.c.id)
    return [
        OwnReport(
            table_id=row.table_id,
            seat=row.seat,
            reason=enum_name("reason", row.reason),
            note=row.note,
            at_ms=row.at_ms,
        )
        for row in transaction.execute(query)
    ]


def listed(transaction: Transaction, page: Page, *, decided: bool) -> pb.ListReviewsResponse:
    which = reviews.c.decision.is_not(None) if decided else reviews.c.decision.is_(None)
    query = select(reviews).where(which)
    rows, token = PAGING.read_page(transaction, query, reviews.c.id, page, oldest_first=True)
    return pb.ListReviewsResponse(reviews=_shown(transaction, rows), next_page_token=token or "")


def about(transaction: Transaction, account_id: str, page: Page) -> pb.ListAccountReviewsResponse:
    query = select(reviews).filter_by(account_id=account_id)
    rows, token = PAGING.read_page(transaction, query, reviews.c.id, page)
    found = _shown(transaction, rows)
    return pb.ListAccountReviewsResponse(reviews=found, next_page_token=token or "")


def _shown(transaction: Transaction, rows: list[AnyRow]) -> list[pb.Review]:
    quoted = messages.by_ids(transaction, [row.message_id for row in rows if row.message_id])
    return [
        pb.Review(
            review_id=str(row.id),
            table_id=row.table_id,
            seat=row.seat,
            account_id=row.account_id,
            reporter_account_id=row.reporter_id,
            reason=enum_name("reason", row.reason),
            note=row.note,
            message=quoted.get(row.message_id),
            at_ms=row.at_ms,
            decision=enum_name("decision", row.decision),
            decided_by=row.decided_by,
        )
        for row in rows
    ]


def decide(
    transaction: Transaction, review_id: str, decision: str, staff_id: str, now_ms: int
) -> pb.DecideReviewResponse:
    offences.lock(transaction, _find(transaction, review_id).account_id)
    # Read again: somebody else may have decided while we waited for the lock.
    review = _find(transaction, review_id)
    if review.decision is None:
        if decision == "upheld" and review.account_id and not _is_punished(transaction, review):
            offences.record(transaction, review.account_id, Reason(review.reason), now_ms)
        # Also for a report on a bot, or the silence would betray it.
        if decision == "upheld" and review.reporter_id:
            upheld = ReportUpheld(account_id=review.reporter_id, at_ms=now_ms)
            transaction.emit(review.reporter_id, upheld)
        transaction.execute(
            reviews.update().filter_by(id=review.id).values(decision=decision, decided_by=staff_id)
        )
    elif review.decision != decision:
        raise Conflict("review_decided", f"This review was already {review.decision}.")
    silence = offences.silence(transaction, review.account_id, now_ms)
    return pb.DecideReviewResponse(silence=silence, account_id=review.account_id)


def _find(transaction: Transaction, review_id: str) -> AnyRow:
    query = select(reviews).filter_by(id=serial(review_id))
    if review := transaction.execute(query).first():
        return review
    raise NotFound("review_not_found", "There is no such review.")


def _is_punished(transaction: Transaction, review: AnyRow) -> bool:
    """One line, or one seat's conduct at one table, is one offence however many report it."""
    same = select(reviews.c.id).filter_by(
        table_id=review.table_id, seat=review.seat, message_id=review.message_id, decision="upheld"
    )
    return transaction.execute(same).first() is not None


def _reported_message_id(
    transaction: Transaction, roster: TableRoster, report: Report
) -> int | None:
    if report.number is None:
        return None
    if message := messages.by_number(transaction, roster.table_id, report.seat, report.number):
        return int(message.id)
    raise NotFound("message_not_found", "That seat has no message with this number.")
