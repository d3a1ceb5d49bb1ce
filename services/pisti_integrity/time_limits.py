"""Waiting a limited time for another service."""

import asyncio
from collections.abc import Awaitable
from typing import Final, TypeVar

from pisti_platform.clock import Clock

T = TypeVar("T")

_STEPS: Final = 16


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
