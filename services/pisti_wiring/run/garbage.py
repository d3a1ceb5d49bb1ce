"""Keeps the garbage collector's pauses short and rare, as each of them stops every table."""

import asyncio
import gc
import sys
from typing import Final

_YOUNG_EVERY_SECONDS: Final = 0.1
_OLD_EVERY_SECONDS: Final = 60
# A full collection visits all live objects, and Python would make one although nothing has grown.
_NEVER: Final = 2**31 - 1
_GROWTH: Final = 1.5


def collect_in_small_steps() -> None:
    """Call it once the process has started."""
    gc.freeze()
    gc.set_threshold(2000, 10, _NEVER)
    _collect_the_young()
    _watch_the_old(sys.getallocatedblocks())


def collect_if_grown(fewest_blocks: int) -> int:
    """Takes and gives the fewest blocks of memory in use since the last full collection."""
    if (blocks := sys.getallocatedblocks()) < _GROWTH * fewest_blocks:
        return min(blocks, fewest_blocks)
    gc.collect()
    return sys.getallocatedblocks()


def _collect_the_young() -> None:
    """Python waits until their number has grown. A play only replaces objects, so they pile up."""
    gc.collect(1)
    asyncio.get_running_loop().call_later(_YOUNG_EVERY_SECONDS, _collect_the_young)


def _watch_the_old(fewest_blocks: int) -> None:
    loop = asyncio.get_running_loop()
    loop.call_later(_OLD_EVERY_SECONDS, _watch_the_old, collect_if_grown(fewest_blocks))
