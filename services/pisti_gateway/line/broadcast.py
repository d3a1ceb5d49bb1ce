"""Sends the bulletin to all: on every player's line, and to visitors, who have none."""

import asyncio
from collections import Counter
from typing import Final

import orjson

from pisti_gateway.auth.sessions import Identity
from pisti_gateway.bulletin import BulletinBoard
from pisti_gateway.http import answers
from pisti_gateway.http.limits import Limits
from pisti_gateway.line.line import Line, LineSocket
from pisti_gateway.line.lines import Lines
from pisti_gateway.websocket.sockets import Sockets
from pisti_platform.refusals import Limited, unavailable

# Plays get their turn between so many frames.
_FRAMES_AT_ONCE: Final = 100
# It has no session to check.
_NEVER_MS: Final = 2**62


class Visitor(LineSocket):
    """Among the gateway's sockets it counts as a line, of an account of its own."""

    __slots__ = ()

    def __init__(self) -> None:
        super().__init__(Identity(f"visitor {id(self)}", "", 0), "", _NEVER_MS)


class Broadcast:
    def __init__(
        self, board: BulletinBoard, lines: Lines, sockets: Sockets, limits: Limits
    ) -> None:
        self._visitors: set[Visitor] = set()
        self._by_address: Counter[str] = Counter()
        self._sockets = sockets
        self._limits = limits
        self._board = board
        self._lines = lines
        self._shown = board.shown
        self._value = orjson.Fragment(answers.encode(board.shown))
        board.on_change(self._send_to_all)

    def admit(self, address: str) -> Visitor:
        if self._by_address[address] >= (most := self._limits.visitors_per_address):
            detail = f"An address may have {most} visitors' sockets open."
            raise Limited("too_many_sockets", detail, retry_after_seconds=60)
        if len(self._visitors) >= self._limits.visitors_in_all:
            raise unavailable("The gateway")
        self._sockets.add(visitor := Visitor(), address)
        self._visitors.add(visitor)
        self._by_address[address] += 1
        return visitor

    def release(self, visitor: Visitor) -> None:
        self._sockets.remove(visitor)
        self._visitors.remove(visitor)
        self._by_address[visitor.address] -= 1
        if not self._by_address[visitor.address]:
            del self._by_address[visitor.address]

    def send(self, socket: Line | Visitor) -> None:
        if self._shown is not self._board.shown:
            self._shown = self._board.shown
            self._value = orjson.Fragment(answers.encode(self._shown))
        ask = socket.ask if isinstance(socket, Line) else 0
        socket.send(
            orjson.dumps({"type": "bulletin", "id": None, "ask": ask, "value": self._value})
        )

    async def _send_to_all(self) -> None:
        everybody: list[Line | Visitor] = [*self._lines, *self._visitors]
        for number, socket in enumerate(everybody, 1):
            self.send(socket)
            if number % _FRAMES_AT_ONCE == 0:
                await asyncio.sleep(0)
