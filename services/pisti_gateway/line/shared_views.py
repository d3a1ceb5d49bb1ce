"""Keeps the lobby's views fresh: one read and one encoding, however many are watching."""

import asyncio
from collections.abc import Callable
from typing import Final, Generic, TypeVar

import orjson

from pisti_gateway.line import views
from pisti_gateway.line.broadcast import Visitor
from pisti_gateway.line.lines import Lines
from pisti_gateway.line.paced import Paced
from pisti_gateway.line.view import View
from pisti_gateway.line.watches import refusal_frame
from pisti_gateway.lobby.board import LobbyBoard, RoomPage
from pisti_gateway.lobby.shared_read import SharedRead
from pisti_platform.clock import Clock
from pisti_platform.refusals import Unavailable

T = TypeVar("T")

ROUND_MS: Final = 1000
# No event tells that somebody came online, and any event can be lost.
_UNPROMPTED_MS: Final = 2000
# Frames are further apart when many must be sent.
_GAP_A_VIEWER_MS: Final = 4
_LONGEST_GAP_MS: Final = 4000
# Plays get their turn between so many frames.
_FRAMES_AT_ONCE: Final = 100


class SharedView(Generic[T]):
    def __init__(
        self,
        view: View,
        source: SharedRead[T],
        shown_to: Callable[[T, str], bytes],
        lines: Lines,
        clock: Clock,
    ) -> None:
        self._view = view
        self._source = source
        self._shown_to = shown_to
        self._lines = lines
        self._clock = clock
        # Each with the last frame that it was sent.
        self._visitors: dict[Visitor, bytes] = {}
        self._paced = Paced(clock, self._gap_ms, self._send_to_all)
        self._sent_ms = clock.steady_ms()

    def changed(self) -> None:
        if self._viewers():
            self._paced.ask()

    def keep_fresh(self) -> None:
        if self._clock.steady_ms() - self._sent_ms >= _UNPROMPTED_MS:
            self.changed()

    async def add_visitor(self, visitor: Visitor) -> None:
        self._visitors[visitor] = b""
        self._send_to_visitor(visitor, self._visitors_frame(await self._found(anew=False)))

    def remove_visitor(self, visitor: Visitor) -> None:
        self._visitors.pop(visitor, None)

    def _viewers(self) -> int:
        return len(self._lines.watchers(self._view)) + len(self._visitors)

    def _gap_ms(self) -> int:
        return max(
            min(_GAP_A_VIEWER_MS * self._viewers(), _LONGEST_GAP_MS), self._source.fresh_ms()
        )

    async def _found(self, *, anew: bool) -> T | Unavailable:
        try:
            return await self._source.get(anew=anew)
        except Unavailable as outage:
            return outage

    async def _send_to_all(self) -> None:
        self._sent_ms = self._clock.steady_ms()
        found = await self._found(anew=True)
        for number, watch in enumerate(list(self._lines.watchers(self._view)), 1):
            if watch.is_admitted and not watch.is_ended:
                account_id = watch.line.identity.account_id
                watch.show(
                    found if isinstance(found, Unavailable) else self._shown_to(found, account_id)
                )
            if number % _FRAMES_AT_ONCE == 0:
                await asyncio.sleep(0)
        frame = self._visitors_frame(found)
        for number, visitor in enumerate(list(self._visitors), 1):
            self._send_to_visitor(visitor, frame)
            if number % _FRAMES_AT_ONCE == 0:
                await asyncio.sleep(0)

    def _visitors_frame(self, found: T | Unavailable) -> bytes:
        if isinstance(found, Unavailable):
            return refusal_frame(found, self._view.name, None, 0)
        value = orjson.Fragment(self._shown_to(found, ""))
        return orjson.dumps({"type": self._view.name, "id": None, "ask": 0, "value": value})

    def _send_to_visitor(self, visitor: Visitor, frame: bytes) -> None:
        if self._visitors.get(visitor, frame) != frame:
            self._visitors[visitor] = frame
            visitor.send(frame)


class LobbyViews:
    def __init__(self, board: LobbyBoard, lines: Lines, clock: Clock) -> None:
        self.counts = SharedView(views.LOBBY, board.counts, lambda value, _: value, lines, clock)
        self.rooms = SharedView(views.OPEN_ROOMS, board.rooms, RoomPage.shown_to, lines, clock)

    def changed(self) -> None:
        self.counts.changed()
        self.rooms.changed()

    async def keep_fresh(self) -> None:
        self.counts.keep_fresh()
        self.rooms.keep_fresh()
