"""Keeps the garbage collector's pauses short, as each of them stops every table."""

import asyncio
import gc
from typing import Final

_EVERY_SECONDS: Final = 0.1
# A full collection visits all live objects. This makes it due after ten minutes at most.
_YOUNG_COLLECTIONS_TO_A_FULL_ONE: Final = 6000


def collect_in_small_steps() -> None:
    """Call it once the process has started."""
    gc.freeze()
    gc.set_threshold(2000, 10, _YOUNG_COLLECTIONS_TO_A_FULL_ONE)
    _collect_the_young()


def _collect_the_young() -> None:
    """Python waits until their number has grown. A play only replaces objects, so they pile up."""
    gc.collect(1)
    asyncio.get_running_loop().call_later(_EVERY_SECONDS, _collect_the_young)
