"""Wakes the director on the dot for a step that falls between two ticks."""

from contextlib import suppress

from pisti_league.tournaments.director import Director
from pisti_platform.clock import Clock, Timer
from pisti_platform.refusals import Unavailable


class Alarm:
    def __init__(self, clock: Clock, director: Director, within_ms: int) -> None:
        self._clock = clock
        self._director = director
        self._within_ms = within_ms
        self._timer: Timer | None = None
        self._is_stopped = False

    async def tick(self) -> None:
        await self._director.tick()
        at_ms = await self._director.next_step_ms()
        self._cancel()
        if at_ms and at_ms <= self._clock.now_ms() + self._within_ms and not self._is_stopped:
            self._timer = self._clock.call_at(at_ms, self._ring)

    async def stop(self) -> None:
        self._is_stopped = True
        self._cancel()

    async def _ring(self) -> None:
        self._timer = None
        # The next regular tick tries again.
        with suppress(Unavailable):
            await self.tick()

    def _cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
