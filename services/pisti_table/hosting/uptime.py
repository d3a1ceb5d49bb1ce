"""Notices when players could not have reached us, so that it costs them no time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final

from pisti_platform.clock import Clock

CHECK_EVERY_MS: Final = 1000
_STALL_MS: Final = 3000


class Uptime:
    def __init__(self, clock: Clock, after_outage: Callable[[], None]) -> None:
        self._clock = clock
        self._after_outage = after_outage
        self._checked_at_ms = clock.steady_ms()
        self._committing_since_ms: int | None = None
        self._gateways = 0

    def check(self) -> bool:
        """Whether clocks may run. A long gap since the last check means that we were frozen."""
        now_ms = self._clock.steady_ms()
        gap_ms, self._checked_at_ms = now_ms - self._checked_at_ms, now_ms
        if gap_ms > _STALL_MS:
            self._after_outage()
        return self._gateways > 0 and not self._is_commit_stuck(now_ms)

    @contextmanager
    def committing(self) -> Iterator[None]:
        """A database that hangs is an outage too: no play gets through meanwhile."""
        self._committing_since_ms = self._clock.steady_ms()
        try:
            yield
        finally:
            was_stuck = self._is_commit_stuck(self._clock.steady_ms())
            self._committing_since_ms = None
            if was_stuck:
                self._after_outage()

    def gateway_linked(self) -> None:
        self._gateways += 1
        if self._gateways == 1:
            self._after_outage()

    def gateway_lost(self) -> None:
        self._gateways -= 1

    def _is_commit_stuck(self, now_ms: int) -> bool:
        since_ms = self._committing_since_ms
        return since_ms is not None and now_ms - since_ms > _STALL_MS
