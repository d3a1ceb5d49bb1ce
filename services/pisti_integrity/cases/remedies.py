"""What support can do about a match: refund a player, or void it. Each happens once."""

from sqlalchemy import ColumnElement, and_, select

from pisti_contracts.cases_pb2 import Refund, Voiding
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_integrity.cases.matches import Match
from pisti_integrity.cases.rules import remedy_limits
from pisti_integrity.schema import refunds, voids
from pisti_platform.refusals import Conflict
from pisti_platform.storage.database import AnyRow, Transaction


def promise_refund(transaction: Transaction, match: Match, wanted: Refund) -> Refund:
    """Gives the refund as it stands, which is the earlier one on a repeat."""
    table_id = _claim(transaction, match)
    remedy_limits.require_refundable(match.spec, wanted)
    this_one = select(refunds).where(_is_refund(table_id, wanted.account_id))
    if earlier := transaction.execute(this_one).first():
        if earlier.amount != wanted.amount:
            detail = f"{earlier.staff} has already refunded this player {earlier.amount} chips."
            raise Conflict("already_refunded", detail)
        refund = _refund(earlier)
        refund.repeated = True
        return refund
    if voiding_of(transaction, table_id):
        raise Conflict("match_voided", "The match was voided, so every stake has gone back.")
    row = (table_id, wanted.account_id, wanted.amount, wanted.staff, wanted.at_ms, False, None)
    transaction.insert_rows(refunds, [row])
    return wanted


def mark_paid(transaction: Transaction, table_id: str, account_id: str) -> None:
    transaction.execute(refunds.update().where(_is_refund(table_id, account_id)).values(paid=True))


def drop_unpaid(transaction: Transaction, table_id: str, account_id: str) -> None:
    transaction.execute(refunds.delete().where(_is_refund(table_id, account_id), ~refunds.c.paid))


def unpaid(transaction: Transaction) -> list[tuple[str, Refund]]:
    rows = transaction.execute(select(refunds).where(~refunds.c.paid).limit(100))
    return [(row.table_id, _refund(row)) for row in rows]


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
