"""Leaving before the first deal wastes other people's time, so doing it often earns a wait."""

from collections.abc import Sequence
from typing import Final

from pisti_platform.clock_steps import is_before_a_step_back

REMEMBERED_MS: Final = 3_600_000
_FORGIVEN: Final = 2
_MOST_DOUBLINGS: Final = 5


def wait_ms(left_at_ms: Sequence[int], now_ms: int, first_wait_ms: int) -> int:
    """How much longer the player must stay out of the queue. Each further time doubles the wait."""
    recent = [
        at_ms
        for at_ms in left_at_ms
        if now_ms - at_ms < REMEMBERED_MS and not is_before_a_step_back(at_ms, now_ms)
    ]
    if len(recent) <= _FORGIVEN:
        return 0
    doublings = min(len(recent) - _FORGIVEN - 1, _MOST_DOUBLINGS)
    return max(0, max(recent) + (first_wait_ms << doublings) - now_ms)
