"""Disputes: one for each player and match, open until it is answered."""

from typing import Final

from sqlalchemy import and_, func, select

from pisti_contracts.disputes_pb2 import Dispute, DisputeAnswered, Person, StaffDispute
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_contracts.staff_pb2 import Page
from pisti_integrity.disputes import rules
from pisti_integrity.schema import disputes, refunds, voids
from pisti_integrity.settings import PAGING
from pisti_integrity.staff import trail_by_player
from pisti_platform.paging import serial
from pisti_platform.refusals import Conflict, NotFound
from pisti_platform.storage.database import AnyRow, Transaction

OPEN: Final = "open"
ANSWERED: Final = "answered"

_PAID_TO_ITS_PLAYER: Final = and_(
    refunds.c.table_id == disputes.c.table_id,
    refunds.c.account_id == disputes.c.account_id,
    refunds.c.paid,
)
_WITH_REMEDIES: Final = (
    select(disputes, refunds.c.amount, voids.c.at_ms.label("voided_at_ms"))
    .select_from(disputes)
    .outerjoin(refunds, _PAID_TO_ITS_PLAYER)
    .outerjoin(voids, voids.c.table_id == disputes.c.table_id)
)


def open_one(
    transaction: Transaction, account_id: str, table_id: str, text: str, now_ms: int, most_open: int
) -> Dispute:
    transaction.lock(f"disputes of {account_id}")
    is_theirs = disputes.c.account_id == account_id
    this_one = _WITH_REMEDIES.where(is_theirs, disputes.c.table_id == table_id)
    if earlier := transaction.execute(this_one).first():
        if earlier.text != text:
            raise Conflict("dispute_exists", "You have already disputed this match.")
        return _shown(earlier).dispute
    waiting = select(func.count()).where(is_theirs, disputes.c.status == OPEN)
    rules.require_room_for_dispute(transaction.execute(waiting).scalar_one(), most_open)
    transaction.execute(
        disputes.insert().values(
            table_id=table_id, account_id=account_id, text=text, status=OPEN, opened_at_ms=now_ms
        )
    )
    return _shown(transaction.execute(this_one).one()).dispute


def answer(
    transaction: Transaction, dispute_id: str, text: str, staff: str, now_ms: int, *, replace: bool
) -> StaffDispute:
    is_it = disputes.c.id == serial(dispute_id.strip())
    row = transaction.execute(select(disputes).where(is_it).with_for_update()).first()
    if row is None:
        raise NotFound("dispute_not_found", "There is no such dispute.")
    if row.answer != text:
        if row.status == ANSWERED and not replace:
            raise Conflict("dispute_answered", f"{row.answered_by} has answered it already.")
        transaction.execute(
            disputes.update()
            .where(is_it)
            .values(status=ANSWERED, answer=text, answered_by=staff, answered_at_ms=now_ms)
        )
        answered = DisputeAnswered(
            dispute_id=str(row.id), table_id=row.table_id, account_id=row.account_id, at_ms=now_ms
        )
        transaction.emit(row.table_id, answered)
    return _shown(transaction.execute(_WITH_REMEDIES.where(is_it)).one())


def of_player(
    transaction: Transaction, account_id: str, table_id: str, page: Page
) -> tuple[list[Dispute], str | None]:
    query = _WITH_REMEDIES.where(disputes.c.account_id == account_id)
    if table_id:
        query = query.where(disputes.c.table_id == table_id)
    rows, cursor = PAGING.read_page(transaction, query, disputes.c.id, page)
    return [_shown(row).dispute for row in rows], cursor


def of_table(transaction: Transaction, table_id: str) -> list[StaffDispute]:
    query = _WITH_REMEDIES.where(disputes.c.table_id == table_id).order_by(disputes.c.id)
    return [_shown(row) for row in transaction.execute(query)]


def queue(
    transaction: Transaction, status: str, page: Page
) -> tuple[list[StaffDispute], str | None]:
    query = _WITH_REMEDIES.where(disputes.c.status == status)
    rows, cursor = PAGING.read_page(
        transaction, query, disputes.c.id, page, oldest_first=status == OPEN
    )
    return [_shown(row) for row in rows], cursor


def forget(transaction: Transaction, event: AccountDeleted) -> None:
    """A dispute and its answer are free text, which may name its writer."""
    erasing = disputes.delete().filter_by(account_id=event.account_id).returning(disputes.c.id)
    erased = transaction.execute(erasing).scalars().all()
    trail_by_player.remember(transaction, event.account_id, "answer_dispute", erased)


def _shown(row: AnyRow) -> StaffDispute:
    dispute = Dispute(
        dispute_id=str(row.id),
        table_id=row.table_id,
        text=row.text,
        status=row.status,
        opened_at_ms=row.opened_at_ms,
        answer=row.answer,
        answered_at_ms=row.answered_at_ms,
        refund=row.amount,
        voided=row.voided_at_ms is not None,
    )
    player = Person(account_id=row.account_id)
    return StaffDispute(dispute=dispute, player=player, answered_by=row.answered_by)
