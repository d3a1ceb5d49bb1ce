"""Answers a request by its deadline, even if its work is stuck."""

import asyncio
from collections.abc import Coroutine
from typing import Any, Final, TypeVar

from pisti_platform import deadlines
from pisti_platform.tasks import leave_running

T = TypeVar("T")

# Work that committed just in time may go on for a moment, and its answer is the better one.
_GRACE_SECONDS: Final = 2


async def in_time(work: Coroutine[Any, Any, T]) -> T:
    """Overdue work is not stopped half-way. It ends at the next check of its deadline."""
    task = asyncio.create_task(work)
    try:
        await asyncio.wait([task], timeout=deadlines.seconds_until() + _GRACE_SECONDS)
    except asyncio.CancelledError:
        task.cancel()
        raise
    if task.done():
        return task.result()
    leave_running(task)
    raise deadlines.missed()
