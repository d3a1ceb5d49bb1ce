"""When the people at one table play their cards, and how long each takes to be seen."""

import asyncio
import random
import time
from collections.abc import Callable, Coroutine
from typing import NamedTuple, Protocol

from pisti_cli.loadtest.crowd import plan
from pisti_cli.loadtest.crowd.seat import Seat


class Surroundings(Protocol):
    card_seconds: float

    def start(self, work: Coroutine[None, None, None]) -> None: ...

    def note_seen(self, due: float) -> None: ...

    def note_error(self, error: BaseException | str) -> None: ...


class _Hurry(NamedTuple):
    is_there: Callable[[Seat], bool]
    done: asyncio.Event


class CrowdTable:
    """It has a beat of its own, which a slow answer does not put off."""

    def __init__(self, around: Surroundings) -> None:
        self.seats: list[Seat] = []
        # Of the play that is waiting to be sent, or to be seen.
        self.due: float | None = None
        self._around = around
        self._offbeat = random.random()
        self._flying: str | None = None
        self._sender: Seat | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._hurry: _Hurry | None = None

    async def hurry(self, is_there: Callable[[Seat], bool]) -> None:
        """Plays fast until that holds of the seat on turn, or the match is over."""
        if self.seats:
            self._hurry = hurry = _Hurry(is_there, asyncio.Event())
            self.keep_pace()
            await hurry.done.wait()

    def keep_pace(self) -> None:
        """After the pace has changed."""
        for seat in self.seats:
            if seat.is_on_turn:
                self.turn_came(seat)

    def remove(self, seat: Seat) -> None:
        self.seats.remove(seat)
        if not self.seats:
            self._land()
            self._end_hurry()

    def turn_came(self, seat: Seat) -> None:
        if self._timer:
            self._timer.cancel()
        if self._hurry and self._hurry.is_there(seat):
            self._end_hurry()
        now, beat = time.monotonic(), self._around.card_seconds
        wait = plan.HURRIED_CARD_SECONDS if self._hurry else (self._offbeat * beat - now) % beat
        # A play that was lost with its socket is still owed, and still late.
        if self._flying and self._sender not in self.seats:
            wait = 0
        else:
            self._land()
            self.due = now + wait
        self._timer = asyncio.get_running_loop().call_later(wait, self._play, seat)

    def card_seen(self, seat: Seat, card: str, player: int) -> None:
        """A play is timed until the opponent sees it. With a bot, until the player does."""
        if card == self._flying and (player != seat.number or len(self.seats) == 1):
            self._land()

    def turn_timed_out(self) -> None:
        self._around.note_error("turn timed out")

    def _play(self, seat: Seat) -> None:
        if not (seat.is_on_turn and self.due):
            self.due = self.due if self._flying else None
            return
        # A timer may go off a little early.
        self.due, self._flying = min(self.due, time.monotonic()), seat.hand[0]
        self._sender, seat.is_on_turn = seat, False
        self._around.start(seat.play())

    def _land(self) -> None:
        if self._flying and self.due:
            self._around.note_seen(self.due)
        self._flying = self.due = None

    def _end_hurry(self) -> None:
        if self._hurry:
            self._hurry.done.set()
        self._hurry = None
