"""Remakes the list of matches, also while the service runs."""

from collections.abc import Awaitable, Callable
from typing import Final

from pisti_integrity.audit import published_matches
from pisti_integrity.cases import matches
from pisti_integrity.cases.matches import Match
from pisti_integrity.collusion import projection
from pisti_integrity.schema import seats
from pisti_platform.inspection import Inspection
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Transaction

_MATCHES_PER_STEP: Final = 200

_Step = list[tuple[str, Match | None]]


async def rebuild_matches(inspection: Inspection, progress: Callable[[int, int], None]) -> None:
    heard, listed = await inspection.database.read(_snapshot)
    due = await published_matches(inspection, heard)
    wanted = [(table_id, due.get(table_id)) for table_id in sorted(due.keys() | listed.keys())]
    progress(0, len(wanted))
    for start in range(0, len(wanted), _MATCHES_PER_STEP):
        step = wanted[start : start + _MATCHES_PER_STEP]
        await inspection.database.write(_restore, step, listed)
        progress(start + len(step), len(wanted))


def _snapshot(transaction: Transaction) -> tuple[outbox.Positions, dict[str, Match]]:
    return outbox.read_cursors(transaction, "integrity", "table"), matches.as_published(transaction)


def _restore(transaction: Transaction, step: _Step, listed: dict[str, Match]) -> None:
    for table_id, match in step:
        matches.replace(transaction, table_id, listed.get(table_id), match)
    transaction.execute(seats.delete().where(seats.c.table_id.in_([one for one, _ in step])))
    for _, match in step:
        if match:
            matches.seat(transaction, match)


PROJECTIONS: dict[str, Callable[[Inspection, Callable[[int, int], None]], Awaitable[None]]] = {
    "matches": rebuild_matches,
    "collusion": projection.rebuild,
}
