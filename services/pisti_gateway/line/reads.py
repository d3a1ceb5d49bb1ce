"""Decides which view is read when.

Each view has a lane of its own, so a service that is down holds up only its own views. A lane
reads a few at a time, so a crowd waits here and not in the services, where plays would wait too.
"""

import asyncio
from collections import OrderedDict
from enum import IntEnum
from functools import partial
from typing import Final, Protocol

import structlog
from prometheus_client import Counter

from pisti_gateway.line.view import View
from pisti_platform import deadlines
from pisti_platform.clock import Clock, Timer
from pisti_platform.refusals import Refusal, Unavailable, unavailable
from pisti_platform.tasks import Tasks

log = structlog.get_logger()

READS = Counter("pisti_line_reads", "Views that were read for players' lines", ["view"])

BATCHED_AT_ONCE: Final = 64
URGENT_AT_ONCE: Final = 4
OTHERS_AT_ONCE: Final = 2
# For each view, of those reads that `Priority.CROWD` paces.
CROWD_READS_A_SECOND: Final = 10
_FIRST_RETRY_MS: Final = 1000
_LONGEST_RETRY_MS: Final = 10_000
# An urgent lane that has begun no read for so long is waiting for a service, and not for us.
_STALLED_MS: Final = 500


class Priority(IntEnum):
    # The player asked, or something of their own changed.
    PROMPT = 0
    # A line's first values, and checks for what may have been missed.
    ROUTINE = 1
    # A small change that many are watching, such as the number of a tournament's entrants.
    CROWD = 2


class Job(Protocol):
    @property
    def view(self) -> View: ...

    async def read(self) -> None: ...

    def refuse(self, refusal: Refusal) -> None:
        """The read was refused, or will be tried again."""

    def rest(self) -> None:
        """No further read is due."""


class _Lane:
    def __init__(self, view: View) -> None:
        self.is_urgent = view.is_urgent
        self._at_once = URGENT_AT_ONCE if view.is_urgent else OTHERS_AT_ONCE
        self._prompt_at_once = BATCHED_AT_ONCE if view.is_batched else self._at_once
        self.waiting: list[OrderedDict[Job, None]] = [OrderedDict() for _ in Priority]
        # With the priority of the read that must follow, if one must.
        self.running: dict[Job, Priority | None] = {}
        self.began_ms = 0
        self.crowd_reads_left = CROWD_READS_A_SECOND

    def add(self, job: Job, priority: Priority) -> None:
        if job in self.running:
            asked = self.running[job]
            self.running[job] = priority if asked is None else min(asked, priority)
        elif not any(job in jobs for jobs in self.waiting[: priority + 1]):
            self.drop(job)
            self.waiting[priority][job] = None

    def drop(self, job: Job) -> None:
        for jobs in self.waiting:
            jobs.pop(job, None)

    def take(self) -> Job | None:
        prompt, routine, crowd = self.waiting
        if len(self.running) >= (self._prompt_at_once if prompt else self._at_once):
            return None
        if not (jobs := prompt or routine):
            if not (crowd and self.crowd_reads_left):
                return None
            jobs = crowd
            self.crowd_reads_left -= 1
        job, _ = jobs.popitem(last=False)
        self.running[job] = None
        return job

    def is_pressed(self, now_ms: int) -> bool:
        is_crowded = bool(self.waiting[Priority.PROMPT]) or len(self.running) > self._at_once
        return is_crowded and now_ms - self.began_ms < _STALLED_MS


class Reads:
    """A job has one read under way at most, and each request is followed by a read."""

    def __init__(self, clock: Clock, tasks: Tasks) -> None:
        self._clock = clock
        self._tasks = tasks
        self._lanes: dict[View, _Lane] = {}
        self._retries: dict[Job, Timer] = {}
        self._failures: dict[Job, int] = {}
        self._forgotten: set[Job] = set()
        self._hurried: list[Job] = []
        self._will_begin = False

    def ask(self, job: Job, priority: Priority) -> None:
        if job in self._retries:
            if priority is not Priority.PROMPT:
                return
            self._retries.pop(job).cancel()
        self._lane(job.view).add(job, priority)
        self._begin_soon()

    def hurry(self, job: Job) -> None:
        """If this batch of events leaves it waiting among a crowd, it goes first."""
        self._hurried.append(job)
        self._begin_soon()

    def forget(self, job: Job) -> None:
        """It is not asked for again."""
        lane = self._lane(job.view)
        lane.drop(job)
        self._failures.pop(job, None)
        if job in lane.running:
            self._forgotten.add(job)
        if retry := self._retries.pop(job, None):
            retry.cancel()

    def under_way(self, view: View) -> list[Job]:
        return [job for job in self._lane(view).running if job not in self._forgotten]

    def second_passed(self) -> None:
        """Every lane gets a turn, however busy the urgent ones are."""
        for lane in self._lanes.values():
            lane.crowd_reads_left = CROWD_READS_A_SECOND
            self._fill(lane)

    def _lane(self, view: View) -> _Lane:
        if view not in self._lanes:
            self._lanes[view] = _Lane(view)
        return self._lanes[view]

    def _begin_soon(self) -> None:
        """Not at once, so that the events of one batch lead to one read."""
        if not self._will_begin:
            self._will_begin = True
            asyncio.get_running_loop().call_soon(self._begin)

    def _begin(self) -> None:
        self._will_begin = False
        while self._hurried:
            lane = self._lane((job := self._hurried.pop()).view)
            if job in lane.waiting[Priority.CROWD]:
                lane.add(job, Priority.PROMPT)
        urgent = [lane for lane in self._lanes.values() if lane.is_urgent]
        for lane in urgent:
            self._fill(lane)
        now_ms = self._clock.steady_ms()
        if not any(lane.is_pressed(now_ms) for lane in urgent):
            for lane in self._lanes.values():
                self._fill(lane)

    def _fill(self, lane: _Lane) -> None:
        while job := lane.take():
            lane.began_ms = self._clock.steady_ms()
            self._tasks.spawn(self._run(lane, job))

    async def _run(self, lane: _Lane, job: Job) -> None:
        refusal = await self._read(job)
        again = lane.running.pop(job)
        self._begin_soon()
        if job in self._forgotten:
            self._forgotten.remove(job)
            return
        if refusal:
            job.refuse(refusal)
        if isinstance(refusal, Unavailable):
            self._retry_later(job)
        else:
            self._failures.pop(job, None)
        if again is not None:
            self.ask(job, again)
        elif job not in self._retries:
            job.rest()

    async def _read(self, job: Job) -> Refusal | None:
        READS.labels(job.view.name).inc()
        try:
            with deadlines.within(deadlines.REQUEST_SECONDS):
                await job.read()
        except Refusal as refusal:
            return refusal
        except Exception:
            if job not in self._failures:
                log.exception("reading a view failed", view=job.view.name)
            return unavailable("The view")
        return None

    def _retry_later(self, job: Job) -> None:
        failures = self._failures.get(job, 0)
        self._failures[job] = failures + 1
        wait_ms = min(_FIRST_RETRY_MS << min(failures, 10), _LONGEST_RETRY_MS)
        self._retries[job] = self._clock.call_after(wait_ms, partial(self._retry, job))

    async def _retry(self, job: Job) -> None:
        if self._retries.pop(job, None):
            self.ask(job, Priority.ROUTINE)
