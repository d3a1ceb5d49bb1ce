"""What one match did to one player: a row of `history`."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import ColumnElement, select

from pisti_contracts.table_pb2 import TableClosed
from pisti_league.schema import history
from pisti_platform.storage.database import Transaction


class Line(NamedTuple):
    account_id: str
    ended_at_ms: int
    position: int
    table_id: str
    sp_after: int
    sp_change: int = 0
    mu_change: float = 0
    sigma_change: float = 0
    week: str | None = None
    voided_at_ms: int | None = None
    sp_undone: int = 0


def put(transaction: Transaction, lines: Iterable[Line]) -> None:
    transaction.insert_rows(history, list(lines), replacing=True)


def of_table(transaction: Transaction, closed: TableClosed) -> dict[str, Line]:
    """By account. A deleted account has none."""
    found = _where(
        transaction,
        history.c.account_id.in_([seat.account_id for seat in closed.spec.seats]),
        history.c.ended_at_ms == closed.outcome.ended_at_ms,
        history.c.table_id == closed.spec.table_id,
    )
    return {line.account_id: line for line in found}


def counting_in(
    transaction: Transaction, week: str, *conditions: ColumnElement[bool]
) -> list[Line]:
    """In the journal's order."""
    found = _where(
        transaction, history.c.week == week, history.c.voided_at_ms.is_(None), *conditions
    )
    return sorted(found, key=lambda line: (line.position, line.account_id))


def _where(transaction: Transaction, *conditions: ColumnElement[bool]) -> list[Line]:
    return [Line(*row) for row in transaction.execute(select(history).where(*conditions))]
