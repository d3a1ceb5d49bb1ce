"""Counting takes longer the more are online, so in a crowd all gateways are given one count."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Final, cast

from pisti_contracts.lobby_pb2 import Lobby
from pisti_matchmaking.lobby.rules import count_lasts_ms
from pisti_platform.clock import Clock
from pisti_platform.refusals import Unavailable
from pisti_platform.tasks import Tasks

# A count is shown while the next is made, until it is so many times as old as it should be.
_OVERDUE: Final = 2


class SharedCount:
    def __init__(self, count: Callable[[], Awaitable[Lobby]], clock: Clock, tasks: Tasks) -> None:
        self._count = count
        self._clock = clock
        self._tasks = tasks
        self._last = Lobby()
        self._counted_ms = clock.steady_ms()
        self._counting = asyncio.Lock()

    async def current(self) -> Lobby:
        if not self._lasts(_OVERDUE):
            # In a task of its own, since a large crowd takes longer than a request may.
            if outage := await asyncio.shield(self._tasks.spawn(self._renew())):
                raise cast(Unavailable, outage)
        elif not (self._lasts() or self._counting.locked()):
            self._tasks.spawn(self._renew())
        return self._last

    async def _renew(self) -> Unavailable | None:
        async with self._counting:
            if not self._lasts():
                try:
                    self._last = await self._count()
                except Unavailable as outage:
                    return outage
                self._counted_ms = self._clock.steady_ms()
        return None

    def _lasts(self, times: int = 1) -> bool:
        age_ms = self._clock.steady_ms() - self._counted_ms
        return age_ms < times * count_lasts_ms(self._last.online)
