"""Since when this replica has worked without a break.

Deadlines wait for results and bans that are on their way. A restart, a frozen process and a
database outage all leave a backlog, so each starts that wait afresh. So does a step of the clock.
"""

from typing import Final

from pisti_platform.clock import Clock

# Several missed beats.
_BREAK_MS: Final = 20_000


class Uptime:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._since_ms = self._last_beat_ms = clock.now_ms()

    def since_ms(self) -> int:
        now_ms = self._clock.now_ms()
        return now_ms if abs(now_ms - self._last_beat_ms) > _BREAK_MS else self._since_ms

    def beat(self) -> None:
        """The database has just answered."""
        self._since_ms, self._last_beat_ms = self.since_ms(), self._clock.now_ms()
