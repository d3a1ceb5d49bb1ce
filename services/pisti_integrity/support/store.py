"""Support requests: each is open until it is answered."""

from typing import Final

from sqlalchemy import select

from pisti_contracts import support_pb2 as pb
from pisti_contracts.disputes_pb2 import Person
from pisti_contracts.staff_pb2 import Page
from pisti_integrity.disputes.store import ANSWERED, OPEN
from pisti_integrity.schema import support_erased, support_requests
from pisti_integrity.settings import PAGING
from pisti_platform.paging import serial
from pisti_platform.refusals import Conflict, NotFound
from pisti_platform.storage.database import AnyRow, Transaction

ALL: Final = "all"


def open_one(
    transaction: Transaction, account_id: str, text: str, now_ms: int, most_open: int
) -> pb.SupportRequest:
    _lock(transaction, account_id)
    # A token can outlast its account by a moment, and nothing would erase the text then.
    if transaction.execute(select(support_erased).filter_by(account_id=account_id)).first():
        raise NotFound("account_not_found", "The account has been deleted.")
    theirs = select(support_requests).filter_by(account_id=account_id, status=OPEN)
    waiting = transaction.execute(theirs).all()
    if repeated := next((one for one in waiting if one.text == text), None):
        return _shown(repeated).request
    if len(waiting) >= most_open:
        detail = f"{len(waiting)} of your requests are waiting. Write again after an answer."
        raise Conflict("too_many_support_requests", detail)
    row = transaction.execute(
        support_requests.insert()
        .values(account_id=account_id, text=text, status=OPEN, opened_at_ms=now_ms)
        .returning(support_requests)
    ).one()
    opened = pb.SupportRequested(request_id=str(row.id), account_id=account_id, at_ms=now_ms)
    transaction.emit(account_id, opened)
    return _shown(row).request


def writer_of(transaction: Transaction, request_id: str) -> str:
    """The account's id, or nothing if there is no such request."""
    found = select(support_requests.c.account_id).filter_by(id=serial(request_id))
    return transaction.execute(found).scalar() or ""


def answer(
    transaction: Transaction, request_id: str, text: str, staff: str, now_ms: int, *, replace: bool
) -> pb.StaffSupportRequest:
    is_it = support_requests.c.id == serial(request_id)
    row = transaction.execute(select(support_requests).where(is_it).with_for_update()).first()
    if row is None:
        raise NotFound("support_request_not_found", "There is no such request.")
    if row.answer == text:
        return _shown(row)
    if row.status == ANSWERED and not replace:
        raise Conflict("support_request_answered", f"{row.answered_by} has answered it already.")
    row = transaction.execute(
        support_requests.update()
        .where(is_it)
        .values(status=ANSWERED, answer=text, answered_by=staff, answered_at_ms=now_ms)
        .returning(support_requests)
    ).one()
    answered = pb.SupportAnswered(request_id=str(row.id), account_id=row.account_id, at_ms=now_ms)
    transaction.emit(row.account_id, answered)
    return _shown(row)


def listed(
    transaction: Transaction, status: str, account_id: str | None, page: Page
) -> tuple[list[pb.StaffSupportRequest], str | None]:
    query = select(support_requests)
    if status != ALL:
        query = query.filter_by(status=status)
    if account_id is not None:
        query = query.filter_by(account_id=account_id)
    rows, cursor = PAGING.read_page(
        transaction, query, support_requests.c.id, page, oldest_first=status == OPEN
    )
    return [_shown(row) for row in rows], cursor


def erase(transaction: Transaction, account_id: str) -> None:
    """A request and its answer are free text, which may name its writer."""
    _lock(transaction, account_id)
    transaction.execute(support_requests.delete().filter_by(account_id=account_id))
    transaction.execute(
        transaction.insert(support_erased).values(account_id=account_id).on_conflict_do_nothing()
    )


def _lock(transaction: Transaction, account_id: str) -> None:
    transaction.lock(f"support requests of {account_id}")


def _shown(row: AnyRow) -> pb.StaffSupportRequest:
    request = pb.SupportRequest(
        request_id=str(row.id),
        text=row.text,
        status=row.status,
        opened_at_ms=row.opened_at_ms,
        answer=row.answer,
        answered_at_ms=row.answered_at_ms,
    )
    player = Person(account_id=row.account_id)
    return pb.StaffSupportRequest(request=request, player=player, answered_by=row.answered_by)
