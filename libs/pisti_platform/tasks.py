"""Background tasks that are held on to, logged when they fail, and ended on shutdown."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import Context
from typing import Any, Final

import structlog
from prometheus_client import Counter

from pisti_platform.refusals import Refusal

log = structlog.get_logger()

FAILURES = Counter("pisti_task_failures", "Background loops that failed and began again", ["task"])

_LONGEST_PAUSE_SECONDS: Final = 5
# Longer than any task needs to tidy up.
_CANCEL_AGAIN_SECONDS: Final = 5

_left_running: set[asyncio.Task[Any]] = set()


def back_off_seconds(attempt: int) -> float:
    return min(0.1 * float(1 << min(attempt, 10)), _LONGEST_PAUSE_SECONDS)


def note_failure(name: str, error: BaseException) -> None:
    FAILURES.labels(name).inc()
    log.error("background task failed, and begins again", task=name, exc_info=error)


class Tasks:
    def __init__(self) -> None:
        # Ordered, so that a simulation's seed repeats a shutdown exactly.
        self._running: dict[asyncio.Task[object], None] = {}

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[object]:
        # It outlives the request that it began in, so it has neither its trace nor its deadline.
        task = asyncio.create_task(work, context=Context())
        self._running[task] = None
        task.add_done_callback(self._finished)
        return task

    def keep_running(self, name: str, work: Callable[[], Awaitable[object]]) -> None:
        """For a loop that the process needs: whenever it fails, it is logged and begun again."""
        # An alert sees a counter's first step only if it was exported as 0 before.
        FAILURES.labels(name)
        self.spawn(_until_done(name, work))

    async def finish(self) -> None:
        """Waits until none is running."""
        while self._running:
            await asyncio.wait(self._running)

    async def cancel(self) -> None:
        while self._running:
            for task in self._running:
                task.cancel()
            # A cancellation can get lost, as in `asyncio.wait_for` before Python 3.12.
            await asyncio.wait(self._running, timeout=_CANCEL_AGAIN_SECONDS)

    def _finished(self, task: asyncio.Task[object]) -> None:
        del self._running[task]
        if not task.cancelled() and (error := task.exception()):
            log.error("background task failed", exc_info=error)


def leave_running(task: asyncio.Task[Any]) -> None:
    """For work whose caller has given up. It must not stop half-way, and nobody hears a refusal."""

    def forget(_: object) -> None:
        _left_running.remove(task)
        if not task.cancelled() and (error := task.exception()) and not isinstance(error, Refusal):
            log.error("request failed", exc_info=error)

    _left_running.add(task)
    task.add_done_callback(forget)


async def _until_done(name: str, work: Callable[[], Awaitable[object]]) -> None:
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    attempt = 0
    while True:
        began = loop.time()
        try:
            await work()
            return
        # A library's cancelled future raises CancelledError too, though nobody stopped this task.
        except (Exception, asyncio.CancelledError) as error:
            if task.cancelling():
                raise
            note_failure(name, error)
        attempt = 0 if loop.time() - began > _LONGEST_PAUSE_SECONDS else attempt + 1
        await asyncio.sleep(back_off_seconds(attempt))
