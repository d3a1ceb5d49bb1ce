"""Writes all tables' pending events in one transaction: at once when idle, else in batches."""

import asyncio
import time
from typing import Final

import structlog

from pisti_platform.clock import Clock
from pisti_platform.refusals import Unavailable
from pisti_platform.storage.database import Database
from pisti_platform.tasks import Tasks
from pisti_table import metrics
from pisti_table.hosting.overload import Load
from pisti_table.hosting.uptime import Uptime
from pisti_table.log import store as log_store

log = structlog.get_logger()

_MAX_BATCH: Final = 500
_GAP_SECONDS_A_TABLE: Final = 0.001


class Committer:
    def __init__(
        self,
        database: Database,
        tasks: Tasks,
        clock: Clock,
        load: Load,
        uptime: Uptime,
        most_gap_seconds: float,
    ) -> None:
        self._most_gap_seconds = most_gap_seconds
        self._clock = clock
        self._load = load
        self._uptime = uptime
        # Whether the database refused the last commit.
        self.is_failing = False
        self._waiting_since_ms = 0
        self._database = database
        self._tasks = tasks
        # Bounded by the number of tables, as each has at most one append pending.
        self._pending: list[tuple[log_store.Append, asyncio.Future[bool]]] = []
        self._is_writing = False

    def commit(self, append: log_store.Append) -> asyncio.Future[bool]:
        """True once the events are on disk. After False they may be there or not."""
        written: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        if not self._pending:
            self._waiting_since_ms = self._clock.steady_ms()
        self._pending.append((append, written))
        if not self._is_writing:
            self._is_writing = True
            self._tasks.spawn(self._write_pending())
        return written

    async def _write_pending(self) -> None:
        try:
            while batch := self._pending[:_MAX_BATCH]:
                del self._pending[:_MAX_BATCH]
                since_ms, began = self._waiting_since_ms, time.monotonic()
                with self._uptime.committing():
                    outcomes = await self._write([append for append, _ in batch])
                self.is_failing = not any(outcomes)
                now_ms = self._clock.steady_ms()
                self._load.note_commit(len(batch), now_ms - since_ms, now_ms)
                for (_, written), outcome in zip(batch, outcomes, strict=True):
                    if not written.done():
                        written.set_result(outcome)
                await self._let_a_batch_gather(len(batch), began)
        finally:
            self._is_writing = False

    async def _let_a_batch_gather(self, tables: int, began: float) -> None:
        """A commit costs as much as several plays, so a busy replica spaces its commits out."""
        gap_seconds = min(self._most_gap_seconds, tables * _GAP_SECONDS_A_TABLE)
        left_seconds = began + gap_seconds - time.monotonic()
        if tables > 1 and left_seconds > 0 and len(self._pending) < _MAX_BATCH:
            await asyncio.sleep(left_seconds)

    async def _write(self, appends: list[log_store.Append]) -> list[bool]:
        metrics.COMMIT_TABLES.observe(len(appends))
        try:
            with metrics.COMMIT_SECONDS.time():
                return await self._database.write(log_store.append, appends)
        except Unavailable:
            return [False] * len(appends)
        except Exception as error:
            if len(appends) > 1:  # One table's fault must not stop the others.
                return [(await self._write([append]))[0] for append in appends]
            # Only the type: a database's message can quote the row, and so a deck.
            log.error("append failed", table_id=appends[0].table_id, error=type(error).__name__)
            return [False]
