"""Who has accepted a rematch. An account accepts one at a time."""

from collections.abc import Sequence

from sqlalchemy import select

from pisti_matchmaking import announcements
from pisti_matchmaking.formation import claims
from pisti_matchmaking.formation.rules import Formation
from pisti_matchmaking.players.rules import Wish
from pisti_matchmaking.schema import acceptances
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.one_statement import one_statement


def add(transaction: Transaction, account_id: str, table_id: str, wish: Wish) -> None:
    if claims.forget_last_table(transaction, account_id):
        announcements.nowhere(transaction, account_id, wish.at_ms)
    transaction.insert_rows(acceptances, [(account_id, table_id, *wish)])
    announcements.rematches_of(transaction, account_id)


def of(transaction: Transaction, account_id: str) -> Wish | None:
    row = transaction.execute(select(acceptances).filter_by(account_id=account_id)).first()
    return Wish(row.session_id, row.at_ms or 0) if row else None


def among(transaction: Transaction, account_ids: Sequence[str]) -> Sequence[str]:
    """Those who have accepted any."""
    found = select(acceptances.c.account_id).where(acceptances.c.account_id.in_(account_ids))
    return transaction.execute(found).scalars().all()


@one_statement
def has_accepted(transaction: Transaction, table_id: str, account_id: str) -> bool:
    accepted = select(acceptances).filter_by(account_id=account_id, table_id=table_id)
    return transaction.execute(accepted).first() is not None


def at(transaction: Transaction, formation: Formation) -> dict[str, Wish]:
    rows = transaction.execute(
        select(acceptances).where(
            acceptances.c.account_id.in_(formation.account_ids),
            acceptances.c.table_id == formation.spec.table_id,
        )
    )
    return {
        row.account_id: Wish(row.session_id, row.at_ms or formation.closed_at_ms or 0)
        for row in rows
    }


def drop(transaction: Transaction, account_id: str) -> None:
    transaction.execute(acceptances.delete().filter_by(account_id=account_id))
    announcements.rematches_of(transaction, account_id)


def drop_all(transaction: Transaction) -> None:
    transaction.execute(acceptances.delete())
