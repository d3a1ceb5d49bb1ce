"""Keeps the logs small: it empties the tail, seals what ended unsealed, and gives back space."""

from contextlib import suppress
from random import Random
from typing import Final

from sqlalchemy import text
from sqlalchemy.exc import DatabaseError

from pisti_platform.clock import Clock
from pisti_platform.ids import SHARDS
from pisti_platform.refusals import Unavailable
from pisti_platform.storage import free_pages
from pisti_platform.storage.database import Database, Transaction
from pisti_table.log import sealed, store, tail
from pisti_table.log.sealed import Sealing
from pisti_table.log.sealer import MATCHES_A_COMMIT, Sealer

_TIDY_EVERY_SECONDS: Final = 30
# In that time.
_BUSY_ENTRIES: Final = 2000
_SEARCH_EVERY_SECONDS: Final = 300
_LOGS_A_SEARCH: Final = 500
# After each step it rests so many times as long as the step took.
_RESTS: Final = 4
_LONGEST_REST_MS: Final = 1000

# It skips from log to log in the key, and so reads one row of each. A played match that is not
# marked in `seals` yet is left to `LateSeals`.
_NEXT_LOGS: Final = text("""
    WITH RECURSIVE logs (table_id, number) AS (
        SELECT (SELECT min(table_id) FROM match_log WHERE table_id > :passed), 1
        UNION ALL
        SELECT (SELECT min(table_id) FROM match_log WHERE table_id > logs.table_id), number + 1
        FROM logs WHERE table_id IS NOT NULL AND number < :most
    )
    SELECT table_id, (
        SELECT ended_at_ms IS NOT NULL
            AND (winner IS NULL OR EXISTS (SELECT 1 FROM seals WHERE table_id = logs.table_id))
        FROM matches WHERE table_id = logs.table_id
    ) AS is_due
    FROM logs WHERE table_id IS NOT NULL ORDER BY number
""")


class Upkeep:
    def __init__(self, database: Database, sealer: Sealer, clock: Clock, random: Random) -> None:
        self._database = database
        self._sealer = sealer
        self._clock = clock
        self._random = random

    async def keep_tidy(self) -> None:
        """Not while many play. They file the tail a shard at a time, and use the free pages."""
        before: int | None = None
        while True:
            with suppress(Unavailable):
                appended = await self._database.read(tail.appended)
                if before is None or appended - before < _BUSY_ENTRIES:
                    await self.tidy()
                before = appended
            await self._clock.sleep(_TIDY_EVERY_SECONDS)

    async def tidy(self) -> None:
        """In short commits, so that plays get their turn in between."""
        with suppress(Unavailable):
            if not await self._database.read(tail.is_empty):
                for _ in range(SHARDS):
                    await self._database.write(tail.file_next_shard)
            for _ in range(await self._database.read(free_pages.steps_to_release)):
                await self._database.write(free_pages.release_some)

    async def keep_sealing_old_logs(self) -> None:
        while True:
            with suppress(Unavailable):
                await self._seal_old_logs()
            await self._clock.sleep(_SEARCH_EVERY_SECONDS)

    async def _seal_old_logs(self) -> None:
        passed: str | None = ""
        while passed is not None and await self._sealer.may_pack():
            due, passed = await self._database.read(_next_due, passed)
            # So that replicas which search at the same time do not all pack the same log.
            self._random.shuffle(due)
            for start in range(0, len(due), MATCHES_A_COMMIT):
                began_ms, made = self._clock.steady_ms(), []
                for table_id in due[start : start + MATCHES_A_COMMIT]:
                    with suppress(DatabaseError):  # Damaged rows, which the audit reports.
                        made.append(await self._database.read(_sealing, table_id))
                await self._sealer.write(made)
                if rest_ms := min(_RESTS * (self._clock.steady_ms() - began_ms), _LONGEST_REST_MS):
                    await self._clock.sleep(rest_ms / 1000)


def _next_due(transaction: Transaction, passed: str) -> tuple[list[str], str | None]:
    """Tables that are over and still have rows, and where to go on from."""
    rows = transaction.execute(_NEXT_LOGS, passed=passed, most=_LOGS_A_SEARCH).all()
    due = [row.table_id for row in rows if row.is_due]
    return due, rows[-1].table_id if len(rows) == _LOGS_A_SEARCH else None


def _sealing(transaction: Transaction, table_id: str) -> Sealing:
    if sealed.read(transaction, table_id) is not None:
        return Sealing(table_id, None)
    return sealed.sealing_of(table_id, store.read_log(transaction, table_id), None)
