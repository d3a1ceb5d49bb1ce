"""Finishing matches that every person has left, in time that plays can spare."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Final

from pisti_matchlog.state import Phase, Step, Table
from pisti_platform.clock import Clock
from pisti_platform.tasks import Tasks
from pisti_table import metrics
from pisti_table.play import bot_turns
from pisti_table.play.rules.decisions import run

# Enough to save commits, few enough not to hold up other tables.
_PLAYS_PER_COMMIT: Final = 12
# The work takes one part in so many of the time, once it has used up the burst.
_PARTS: Final = 10
_BURST_MS: Final = 500

# Gives whether it ran out of time.
Finish = Callable[[], Awaitable[bool]]


def is_abandoned(table: Table) -> bool:
    return table.phase is Phase.PLAYING and not table.has_people


class AbandonedMatches:
    def __init__(self, clock: Clock, tasks: Tasks) -> None:
        self._clock = clock
        self._tasks = tasks
        self._paid_off_at_ms = clock.steady_ms()
        self._waiting: dict[Finish, None] = {}
        self._is_working = False
        metrics.ABANDONED.set_function(lambda: len(self._waiting))

    @property
    def has_time(self) -> bool:
        return self._rest_ms() <= 0

    def next_plays(self, table: Table, now_ms: int) -> list[Step]:
        """None, if other matches have used up the time since this one asked."""
        steps: list[Step] = []
        if not self.has_time:
            return steps
        with self._timed():
            while table.phase is Phase.PLAYING and len(steps) < _PLAYS_PER_COMMIT:
                steps += run(table, bot_turns.play_unwatched(table), now_ms)
                table = steps[-1].after
        return steps

    def call_when_free(self, finish: Finish) -> None:
        """First come, first served, and once however often it is asked for."""
        self._waiting[finish] = None
        if not self._is_working:
            self._is_working = True
            self._tasks.spawn(self._work())

    async def _work(self) -> None:
        try:
            while self._waiting:
                if (rest_ms := self._rest_ms()) > 0:
                    await self._clock.sleep(rest_ms / 1000)
                    continue
                finish = next(iter(self._waiting))
                if not await finish():
                    del self._waiting[finish]
        finally:
            self._is_working = False

    def _rest_ms(self) -> int:
        return self._paid_off_at_ms - _BURST_MS * _PARTS - self._clock.steady_ms()

    @contextmanager
    def _timed(self) -> Iterator[None]:
        began_ms = self._clock.steady_ms()
        yield
        # A process that was frozen meanwhile owes no more than a burst.
        spent_ms = min(self._clock.steady_ms() - began_ms, _BURST_MS)
        self._paid_off_at_ms = max(self._paid_off_at_ms, began_ms) + spent_ms * _PARTS
