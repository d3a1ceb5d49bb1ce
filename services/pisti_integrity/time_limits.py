"""Waiting a limited time for another service."""

import asyncio
from collections.abc import Awaitable
from typing import Final, TypeVar

import structlog

from pisti_platform.clock import Clock
from pisti_platform.refusals import Unavailable, unavailable
from pisti_platform.tasks import leave_running

T = TypeVar("T")
log = structlog.get_logger()

# For what a page loses little without, such as the names.
EXTRA_SECONDS: Final = 1
SILENT_SECONDS: Final = 0.1
_STEPS: Final = 16


class Patience:
    """How long to wait for one service. A call to a stopped one waits for it to come back.

    So once it has let a wait run out, it gets only a moment, until it answers again.
    """

    def __init__(self, clock: Clock, service: str) -> None:
        self._clock = clock
        self._service = service
        self._is_silent = False

    async def ask(self, asking: Awaitable[T], seconds: float | None = None) -> T:
        """With None it waits as long as the request may."""
        if seconds is None:
            return await self._noting_answer(asking)
        if self._is_silent:
            seconds = min(seconds, SILENT_SECONDS)
        call = asyncio.create_task(self._noting_answer(asking))
        try:
            return await within(self._clock, seconds, asyncio.shield(call))
        except TimeoutError:
            self._is_silent = True
            raise unavailable(f"The {self._service} service") from None
        finally:
            # A late answer shows that the service is only slow.
            if not call.done():
                leave_running(call)

    async def if_up(self, asking: Awaitable[T], seconds: float | None) -> T | None:
        try:
            return await self.ask(asking, seconds)
        except Unavailable:
            return None
        except Exception as error:
            # A case matters most when something is broken, as when a log has been damaged.
            log.warning("a part of a case failed", error=type(error).__name__)
            return None

    async def _noting_answer(self, asking: Awaitable[T]) -> T:
        try:
            answer = await asking
        except Exception as error:
            self._is_silent &= isinstance(error, Unavailable)
            raise
        self._is_silent = False
        return answer


async def within(clock: Clock, seconds: float, asking: Awaitable[T]) -> T:
    """Raises `TimeoutError`, but not because this process itself stood still.

    After a stall, one long timer would be due before the answers that came meanwhile were read.
    So the time is counted in steps, and a stall uses up only one.
    """

    async def count_down() -> None:
        for _ in range(_STEPS):
            await clock.sleep(seconds / _STEPS)

    answer, limit = asyncio.ensure_future(asking), asyncio.create_task(count_down())
    try:
        await asyncio.wait((answer, limit), return_when=asyncio.FIRST_COMPLETED)
        if not answer.done():
            raise TimeoutError
        return answer.result()
    finally:
        answer.cancel()
        limit.cancel()
