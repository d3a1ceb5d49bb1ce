"""Lets a few requests begin in each turn of the event loop, in the order of their arrival.

If a thousand began in one turn, they would take each later step together too. A play would then
wait for all of them, several times over.
"""

import asyncio
from collections import deque
from typing import Final

_EACH_TURN: Final = 6


class Turnstile:
    def __init__(self, each_turn: int = _EACH_TURN) -> None:
        self._each_turn = each_turn
        self._passed = 0
        self._waiting: deque[asyncio.Future[None]] = deque()

    async def enter(self) -> None:
        loop = asyncio.get_running_loop()
        if self._passed < self._each_turn:
            self._count(loop)
            return
        self._waiting.append(turn := loop.create_future())
        await turn

    def _count(self, loop: asyncio.AbstractEventLoop) -> None:
        if not self._passed:
            loop.call_soon(self._next_turn, loop)
        self._passed += 1

    def _next_turn(self, loop: asyncio.AbstractEventLoop) -> None:
        self._passed = 0
        while self._waiting and self._passed < self._each_turn:
            if not (turn := self._waiting.popleft()).done():
                turn.set_result(None)
                self._count(loop)
