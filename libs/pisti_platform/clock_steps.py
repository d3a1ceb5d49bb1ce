"""Notices when the machine's date and time are set forward or back."""

import math
from typing import Final, Protocol

# Less than this is taken for the gap between two readings.
SMALLEST_STEP_MS: Final = 1000
# How far two machines' clocks may differ.
SKEW_MS: Final = 10_000


class Readings(Protocol):
    """The part of a `Clock` that is needed here, so that pure rules can import this module."""

    def now_ms(self) -> int: ...

    def steady_ms(self) -> int: ...


class ClockSteps:
    def __init__(self, clock: Readings, doubt_ms: float = math.inf) -> None:
        """`earliest_now_ms` believes the clock again `doubt_ms` after a step."""
        self._clock = clock
        self._doubt_ms = doubt_ms
        self._stepped_at_ms = clock.steady_ms()
        self._origin_ms = clock.now_ms() - clock.steady_ms()
        self._total_ms = self._least_ms = 0

    def total_ms(self) -> int:
        """The sum of all steps so far. Forward is positive."""
        total_ms = self._clock.now_ms() - self._clock.steady_ms() - self._origin_ms
        if abs(total_ms - self._total_ms) >= SMALLEST_STEP_MS:
            self._total_ms, self._stepped_at_ms = total_ms, self._clock.steady_ms()
            self._least_ms = min(self._least_ms, total_ms)
        return self._total_ms

    def earliest_now_ms(self) -> int:
        """For judging a deadline that no step of our clock may bring on."""
        total_ms = self.total_ms()
        if self._clock.steady_ms() - self._stepped_at_ms > self._doubt_ms:
            self._least_ms = total_ms
        return self._clock.now_ms() - (total_ms - self._least_ms)


def is_before_a_step_back(at_ms: int, now_ms: int) -> bool:
    """Such a time lies ahead. A wait that is counted from it would last as long as the step."""
    return at_ms > now_ms + SKEW_MS
