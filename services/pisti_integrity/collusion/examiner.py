"""Works through the pairs that are due, at a bounded pace."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Final

import orjson
import structlog
from prometheus_client import Counter, Gauge
from pydantic import Field

from pisti_integrity.cases.logs import Seal, seal_of
from pisti_integrity.collusion import store
from pisti_integrity.collusion.analyst import ANALYST
from pisti_integrity.collusion.rules.readings import Reading
from pisti_integrity.seals import store as seals
from pisti_matchlog.past import list_plays
from pisti_platform.archive.pieces import PieceLost
from pisti_platform.refusals import Conflict
from pisti_platform.runtime import Runtime
from pisti_platform.settings import Settings
from pisti_platform.storage.database import Database, Transaction

ROUND_MS: Final = 10_000
LEASE_MS: Final = 180_000
_MATCHES_PER_PROCESS: Final = 10

MATCHES_READ = Counter("pisti_collusion_matches_read", "Matches read for signs of collusion")
WAIT_SECONDS = Gauge("pisti_collusion_wait_seconds", "The longest that a pair waits to be judged")
log = structlog.get_logger()


class CollusionSettings(Settings):
    collusion_matches_per_round: int = Field(20, ge=0)
    """How many matches a replica checks for collusion in a round. Rounds are 10 s apart, and 0
    stops the check."""


def run_analyst(matches: Sequence[bytes]) -> list[list[Reading]]:
    """For each match its readings by seat, or none if it cannot be followed. Blocks."""
    return [list(map(Reading.from_json, orjson.loads(one))) for one in ANALYST.run(matches)]


class Examiner:
    def __init__(self, runtime: Runtime, database: Database) -> None:
        self._database = database
        self._clock = runtime.clock
        self._allowance = runtime.settings(CollusionSettings).collusion_matches_per_round
        self._round: asyncio.Task[object] | None = None

    async def work(self) -> None:
        """One round. What it leaves undone, or dies in the middle of, stays in the queue."""
        self._round = asyncio.current_task()
        try:
            wait_ms = await self._database.read(store.longest_wait_ms, self._clock.now_ms())
            WAIT_SECONDS.set((wait_ms or 0) / 1000)
            left = 0 if wait_ms is None else self._allowance
            while left and (spent := await self._examine_next(min(left, _MATCHES_PER_PROCESS))):
                left -= spent
        finally:
            self._round = None

    async def stop(self) -> None:
        if running := self._round:
            running.cancel()
            await asyncio.wait([running])

    async def _examine_next(self, most_matches: int) -> int:
        """How much of the allowance it spent: 0 if no pair is due."""
        claimed = await self._database.write(store.claim, self._clock.now_ms(), LEASE_MS)
        if claimed is None:
            return 0
        pair, unread = claimed
        with suppress(PieceLost):  # The pair is due again when its lease ends.
            if tables := unread[:most_matches]:
                await self._database.write(store.keep_readings, await self._read(tables))
            await self._database.write(store.judge, pair, self._clock.now_ms())
        return max(len(tables), 1)

    async def _read(self, table_ids: Sequence[str]) -> dict[str, list[Reading]]:
        matches = [await self._plays_of(table_id) for table_id in table_ids]
        readings = dict(zip(table_ids, await asyncio.to_thread(run_analyst, matches), strict=True))
        MATCHES_READ.inc(len(readings))
        for table_id, seats in readings.items():
            if not seats:
                log.warning("a match cannot be read for collusion", table_id=table_id)
        return readings

    async def _plays_of(self, table_id: str) -> bytes:
        seal = await self._database.read(_seal_unless_lost, table_id)
        if seal.is_intact:
            with suppress(Conflict):
                return list_plays(seal.entries).SerializeToString()
        return b""


def _seal_unless_lost(transaction: Transaction, table_id: str) -> Seal:
    seals.require_if_archived(transaction, table_id)
    return seal_of(transaction, table_id)


def start(runtime: Runtime, database: Database) -> None:
    examiner = Examiner(runtime, database)
    runtime.on_stop(examiner.stop)
    runtime.every(ROUND_MS, examiner.work)
