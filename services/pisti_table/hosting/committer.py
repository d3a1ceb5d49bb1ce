"""The one loop through which every table changes: drain the jobs, decide, commit, and flush.

Nothing is decided while a commit is under way, and a table gets one append in each. So a job always
sees a state that is on disk, and no table needs a lock.
"""

import asyncio
import time
from collections import deque
from typing import Final, Protocol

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
# Opening a table costs as much as several plays, which would wait for a crowd's.
_MAX_OPENINGS: Final = 20
# Two tables open a gap in which, from about 300 plays a second, more than two gather.
_GAP_SECONDS_A_TABLE: Final = 0.0035


class Job(Protocol):
    """Neither method may block."""

    table_id: str

    def decide(self) -> log_store.Append | None:
        """None if there is nothing to write, and so the job is done."""

    def finish(self, append: log_store.Append, is_written: bool) -> None:
        """If the events are not written, they may be on disk all the same."""


class _Opening:
    def __init__(self, append: log_store.Append) -> None:
        self.table_id = append.table_id
        self.written: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._append = append

    def decide(self) -> log_store.Append:
        return self._append

    def finish(self, append: log_store.Append, is_written: bool) -> None:
        if not self.written.done():
            self.written.set_result(is_written)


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
        self._jobs: deque[Job] = deque()
        self._is_running = False

    def submit(self, job: Job) -> None:
        """A table's jobs are done in the order in which they came."""
        if not self._jobs:
            self._waiting_since_ms = self._clock.steady_ms()
        self._jobs.append(job)
        if not self._is_running:
            self._is_running = True
            self._tasks.spawn(self._run())

    def commit(self, append: log_store.Append) -> asyncio.Future[bool]:
        """For a table that is not in memory yet. True once the events are on disk."""
        self.submit(opening := _Opening(append))
        return opening.written

    async def _run(self) -> None:
        try:
            while self._jobs:
                since_ms, began = self._waiting_since_ms, time.monotonic()
                if not (batch := self._decide()):
                    await asyncio.sleep(0)
                    continue
                with self._uptime.committing():
                    outcomes = await self._write([one for _, one in batch])
                self.is_failing = not any(outcomes)
                now_ms = self._clock.steady_ms()
                self._load.note_commit(len(batch), now_ms - since_ms, now_ms)
                for (job, append), is_written in zip(batch, outcomes, strict=True):
                    try:
                        job.finish(append, is_written)
                    except Exception as error:
                        _note_fault(job, error)
                await self._let_a_batch_gather(len(batch), began)
        finally:
            self._is_running = False

    def _decide(self) -> list[tuple[Job, log_store.Append]]:
        batch: dict[str, tuple[Job, log_store.Append]] = {}
        put_off, openings = [], 0
        for _ in range(min(len(self._jobs), _MAX_BATCH)):
            job = self._jobs.popleft()
            openings += (is_opening := isinstance(job, _Opening))
            if job.table_id in batch or (is_opening and openings > _MAX_OPENINGS):
                put_off.append(job)
                continue
            try:
                if append := job.decide():
                    batch[job.table_id] = job, append
            except Exception as error:
                _note_fault(job, error)
        self._jobs.extendleft(reversed(put_off))
        if len(self._jobs) == len(put_off):  # What is left waits for its own table, not in a queue.
            self._waiting_since_ms = self._clock.steady_ms()
        return list(batch.values())

    async def _let_a_batch_gather(self, tables: int, began: float) -> None:
        """A commit costs as much as several plays, so a busy replica spaces its commits out."""
        gap_seconds = min(self._most_gap_seconds, tables * _GAP_SECONDS_A_TABLE)
        left_seconds = began + gap_seconds - time.monotonic()
        must_wait = tables > 1 and left_seconds > 0 and len(self._jobs) < _MAX_BATCH
        # Even with no wait, the frames go out before the next batch is decided.
        await asyncio.sleep(left_seconds if must_wait else 0)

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


def _note_fault(job: Job, error: Exception) -> None:
    """One table's fault must not stop the others. Its message can name a card."""
    log.error("job failed", table_id=job.table_id, error=type(error).__name__)
