"""What support can do about a match: refund a player, or void it. Each happens once."""

from collections.abc import Sequence
from typing import Final

from sqlalchemy import ColumnElement, and_, or_, select

from pisti_contracts.cases_pb2 import Refund, Voiding
from pisti_contracts.voids_pb2 import MatchVoided, RefundOrdered
from pisti_contracts.wallet_pb2 import RefundAnswered
from pisti_integrity.cases.matches import Match
from pisti_integrity.cases.rules import remedy_limits
from pisti_integrity.schema import refunds, voids
from pisti_platform.refusals import Conflict
from pisti_platform.storage.database import AnyRow, Database, Transaction

_IS_UNORDERED: Final = and_(~refunds.c.paid, refunds.c.ordered.is_(None))


def order_refund(transaction: Transaction, match: Match, wanted: Refund) -> Refund:
    """Gives the refund as it stands, which is the earlier one on a repeat."""
    table_id = _claim(transaction, match)
    remedy_limits.require_refundable(match.spec, wanted)
    if earlier := refund_of(transaction, table_id, wanted.account_id):
        if earlier.amount != wanted.amount:
            detail = f"{earlier.staff} has already refunded this player {earlier.amount} chips."
            raise Conflict("already_refunded", detail)
        _order(transaction, _is_refund(table_id, wanted.account_id))
        earlier.repeated = True
        return earlier
    if voiding_of(transaction, table_id):
        raise Conflict("match_voided", "The match was voided, so every stake has gone back.")
    row = (table_id, wanted.account_id, wanted.amount, wanted.staff, wanted.at_ms, False, None)
    transaction.insert_rows(refunds, [row])
    _order(transaction, _is_refund(table_id, wanted.account_id))
    return wanted


def refund_answered(transaction: Transaction, answer: RefundAnswered) -> None:
    """A refund that the wallet refuses is forgotten. A repeat of an answer changes nothing."""
    is_waiting = (_is_refund(answer.table_id, answer.account_id), ~refunds.c.paid)
    change = refunds.delete() if answer.refusal else refunds.update().values(paid=True)
    transaction.execute(change.where(*is_waiting))


async def order_backlog(database: Database) -> None:
    """Orders what the first release promised and has not paid, before the upgrade or during it."""
    while waiting := await database.read(_unordered):
        await database.write(_order, or_(*(_is_refund(*one) for one in waiting)))


def refund_of(transaction: Transaction, table_id: str, account_id: str) -> Refund | None:
    row = transaction.execute(select(refunds).where(_is_refund(table_id, account_id))).first()
    return _refund(row) if row else None


def refunds_of(transaction: Transaction, table_id: str) -> list[Refund]:
    query = select(refunds).where(refunds.c.table_id == table_id).order_by(refunds.c.at_ms)
    return [_refund(row) for row in transaction.execute(query)]


def void(
    transaction: Transaction, match: Match, wanted: Voiding, *, despite_refunds: bool
) -> Voiding:
    table_id = _claim(transaction, match)
    if earlier := voiding_of(transaction, table_id):
        return earlier
    if refunds_of(transaction, table_id) and not despite_refunds:
        detail = "A player was refunded for this match, and would get the stake back as well."
        raise Conflict("already_refunded", detail)
    transaction.insert_rows(voids, [(table_id, wanted.reason, wanted.staff, wanted.at_ms)])
    transaction.emit(
        table_id, MatchVoided(spec=match.spec, outcome=match.outcome, at_ms=wanted.at_ms)
    )
    return wanted


def voiding_of(transaction: Transaction, table_id: str) -> Voiding | None:
    row = transaction.execute(select(voids).where(voids.c.table_id == table_id)).first()
    return Voiding(reason=row.reason, staff=row.staff, at_ms=row.at_ms) if row else None


def _claim(transaction: Transaction, match: Match) -> str:
    """Takes a finished match's lock, so that its remedies see each other, and gives its id."""
    remedy_limits.require_played(match.outcome)
    transaction.lock(f"remedies {match.spec.table_id}")
    return match.spec.table_id


def _unordered(transaction: Transaction) -> Sequence[AnyRow]:
    query = select(refunds.c.table_id, refunds.c.account_id).where(_IS_UNORDERED)
    return transaction.execute(query.limit(100)).all()


def _order(transaction: Transaction, which: ColumnElement[bool]) -> None:
    """Publishes RefundOrdered for those of the refunds that have had none."""
    marking = refunds.update().where(which, _IS_UNORDERED).values(ordered=True).returning(refunds)
    for row in transaction.execute(marking).all():
        order = RefundOrdered(table_id=row.table_id, account_id=row.account_id, amount=row.amount)
        transaction.emit(row.table_id, order)


def _is_refund(table_id: str, account_id: str) -> ColumnElement[bool]:
    return and_(refunds.c.table_id == table_id, refunds.c.account_id == account_id)


def _refund(row: AnyRow) -> Refund:
    return Refund(
        account_id=row.account_id,
        amount=row.amount,
        staff=row.staff,
        at_ms=row.at_ms,
        paid=row.paid,
    )
