"""One round a second over the lines, for the changes that no event brings."""

from collections import deque
from typing import Final

from pisti_gateway.line import views
from pisti_gateway.line.line import Line
from pisti_gateway.line.lines import Lines
from pisti_platform.bus.interface import Bus

ROUND_MS: Final = 1000
# A service's events can be held up while our own bus is well.
BACKSTOP_ROUNDS: Final = 10
LINES_A_ROUND: Final = 50
# With the bus away, a line that is not known to be waiting is checked at most so often.
AWAY_ROUNDS: Final = 3
_CHECKED_WHILE_AWAY: Final = (
    views.QUEUE,
    views.INVITATIONS,
    views.CHALLENGES,
    views.ROOM,
    views.REMATCH,
)


class Rounds:
    def __init__(self, lines: Lines, bus: Bus) -> None:
        self._lines = lines
        self._bus = bus
        self._number = 0
        self._unchecked: deque[Line] = deque()
        self._to_catch_up: deque[Line] = deque()

    def catch_up(self) -> None:
        """Events may have been missed, so everything is read again, a few lines at a time."""
        self._check_awaited()
        self._unchecked.clear()
        self._to_catch_up = deque(self._lines)

    async def check_lines(self) -> None:
        self._number += 1
        is_away = self._bus.is_away
        if is_away or self._number % BACKSTOP_ROUNDS == 0:
            self._check_awaited()
        if is_away:
            self._check_some_while_away()
        else:
            for line in _take_some(self._to_catch_up):
                line.check_session_soon()
                for watch in line.watches:
                    watch.check()
        self._lines.reads.second_passed()

    def _check_awaited(self) -> None:
        for watch in self._lines.awaited:
            watch.check()

    def _check_some_while_away(self) -> None:
        if not self._unchecked and self._number % AWAY_ROUNDS == 0:
            self._unchecked.extend(self._lines)
        for line in _take_some(self._unchecked):
            for watch in line.watches:
                if watch.view in _CHECKED_WHILE_AWAY:
                    watch.check()


def _take_some(lines: deque[Line]) -> list[Line]:
    return [lines.popleft() for _ in range(min(LINES_A_ROUND, len(lines)))]
