"""A points tournament in which only the entrants' matches with each other count."""

from sqlalchemy import select

from pisti_contracts.table_pb2 import TableClosed
from pisti_league.schema import entrants, entrants_tables
from pisti_league.tournaments import store
from pisti_league.tournaments.rules.entrant import counts
from pisti_league.tournaments.store import Tournament
from pisti_platform.storage.database import Transaction


def note(
    transaction: Transaction, tournament: Tournament, position: int, closed: TableClosed
) -> None:
    """A bot spoils a table just as a stranger does, so the score tells nobody which it was."""
    if allows(transaction, tournament, closed):
        return
    seated = [seat.account_id for seat in closed.spec.seats]
    entered = store.entrants_of(
        transaction, tournament.tournament_id, entrants.c.account_id.in_(seated), store.STANDS
    )
    if sum(counts(tournament.terms, one, position, closed) for one in entered) == len(seated):
        transaction.insert_rows(entrants_tables, [(tournament.tournament_id, closed.spec.table_id)])


def allows(transaction: Transaction, tournament: Tournament, closed: TableClosed) -> bool:
    if not tournament.terms.among_entrants:
        return True
    noted = select(entrants_tables).filter_by(
        tournament_id=tournament.tournament_id, table_id=closed.spec.table_id
    )
    return transaction.execute(noted).first() is not None
