"""Remakes the projections from the journal. Nothing is published again.

Each is remade in one transaction, so a running server shows the old figures until it is done.
"""

from collections.abc import Awaitable, Callable
from typing import Final

from pisti_league import schema
from pisti_league.journal import projections
from pisti_league.journal import store as journal
from pisti_league.tournaments import maintenance, points, store
from pisti_league.tournaments.rules.terms import Format
from pisti_platform.inspection import Inspection
from pisti_platform.projections import Progress
from pisti_platform.storage.database import Transaction

_ENTRIES_AT_ONCE: Final = 1000


def _standings(transaction: Transaction, progress: Progress) -> None:
    journal.lock_service(transaction)
    for table in schema.projections.sorted_tables:
        transaction.execute(table.delete())
    total = journal.last_position(transaction)
    for after in range(0, total, _ENTRIES_AT_ONCE):
        up_to = min(after + _ENTRIES_AT_ONCE, total)
        projections.apply_all(transaction, journal.read(transaction, after, up_to))
        progress(up_to, total)


def _tournament_points(transaction: Transaction, progress: Progress) -> None:
    journal.lock_service(transaction)
    scored = [one for one in store.where(transaction) if one.terms.format == Format.POINTS]
    for done, tournament in enumerate(scored, 1):
        store.put_entrants(transaction, points.recounted(transaction, tournament))
        progress(done, len(scored))


PROJECTIONS: Final[dict[str, Callable[[Inspection, Progress], Awaitable[None]]]] = {
    "standings": lambda inspection, progress: inspection.database.write(_standings, progress),
    "tournament_points": lambda inspection, progress: inspection.database.write(
        _tournament_points, progress
    ),
    "maintenance": maintenance.PROJECTION,
}
