"""A service's background work on its archive. Every replica does it, and none needs another."""

from contextlib import suppress
from typing import Final

import structlog
from prometheus_client import Counter

from pisti_platform.archive import index
from pisti_platform.archive.archive import FAILURES
from pisti_platform.archive.moving import Age, EarlierRelease, Stuck, move_out
from pisti_platform.archive.pieces import Piece
from pisti_platform.archive.shelves import Shelf
from pisti_platform.calendar import DAY_MS
from pisti_platform.clock import Clock
from pisti_platform.refusals import Unavailable
from pisti_platform.storage.database import Database

log = structlog.get_logger()

MOVED = Counter("pisti_archive_rows_moved", "Rows moved to the archive", ["source", "kind"])

FIRST_ROUND_SECONDS: Final = 60
ROUND_SECONDS: Final = 600
# After each piece it rests so many times as long as the piece took.
_RESTS: Final = 3
_LONGEST_REST_MS: Final = 1000
_CHECKS_A_ROUND: Final = 10


class Archiver:
    def __init__(self, database: Database, shelves: list[Shelf], clock: Clock, age_ms: int) -> None:
        self._database = database
        self._shelves = shelves
        self._clock = clock
        self._age_ms = age_ms
        self._checked: dict[Database, Piece] = {}

    async def run(self) -> None:
        await self._clock.sleep(FIRST_ROUND_SECONDS)
        while True:
            await self.round()
            await self._clock.sleep(ROUND_SECONDS)

    async def round(self) -> None:
        # The database and the archive each report their own outage.
        with suppress(Unavailable):
            try:
                await self._move()
            except EarlierRelease as reason:
                log.warning("nothing is archived yet", reason=str(reason))
        with suppress(Unavailable):
            await self._check_some()

    async def _move(self) -> None:
        clock = self._clock
        before_ms = clock.now_ms() - self._age_ms
        # A quiet shard would else make a tiny piece in every round.
        age = Age(before_ms, before_ms - min(self._age_ms, DAY_MS))
        began_ms = clock.steady_ms()
        async for moved in move_out(self._database, self._shelves, age):
            if isinstance(moved, Stuck):
                FAILURES.labels("damaged").inc()
                log.error("damaged rows are not archived; run `pisti audit`", reason=moved.reason)
                continue
            MOVED.labels(moved.service, moved.kind).inc(moved.rows)
            if rest_ms := min(_RESTS * (clock.steady_ms() - began_ms), _LONGEST_REST_MS):
                await clock.sleep(rest_ms / 1000)
            began_ms = clock.steady_ms()

    async def _check_some(self) -> None:
        """In turn, so that a loss is noticed while a copy may still exist."""
        for part in self._database.parts:
            pieces = await part.read(index.after, self._checked.pop(part, None), _CHECKS_A_ROUND)
            if len(pieces) == _CHECKS_A_ROUND:
                self._checked[part] = pieces[-1]
            for piece in pieces:
                await part.archive.check(piece)
