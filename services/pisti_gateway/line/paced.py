"""Work that is done as soon as it is asked for, but not more often than so."""

from collections.abc import Callable

from pisti_platform.clock import Action, Clock, Timer


class Paced:
    def __init__(self, clock: Clock, gap_ms: Callable[[], int], action: Action) -> None:
        self._clock = clock
        self._gap_ms = gap_ms
        self._action = action
        self._is_asked = False
        self._not_before_ms = clock.steady_ms()
        self._timer: Timer | None = None

    def ask(self) -> None:
        """A run that begins later follows. One run serves all who asked before it."""
        self._is_asked = True
        if not self._timer:
            wait_ms = max(0, self._not_before_ms - self._clock.steady_ms())
            self._timer = self._clock.call_after(wait_ms, self._run)

    async def _run(self) -> None:
        self._is_asked = False
        try:
            await self._action()
        finally:
            self._timer = None
            self._not_before_ms = self._clock.steady_ms() + self._gap_ms()
        if self._is_asked:
            self.ask()
