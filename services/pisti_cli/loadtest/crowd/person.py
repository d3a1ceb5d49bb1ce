"""How one person spends the evening."""

import asyncio
import random
from collections import Counter
from contextlib import AbstractContextManager, suppress
from itertools import cycle
from typing import Final, Protocol

from pisti_cli.loadtest.client import FAILURES, Refused
from pisti_cli.loadtest.crowd import plan
from pisti_cli.loadtest.crowd.app import App
from pisti_cli.loadtest.crowd.seat import Seat
from pisti_cli.loadtest.crowd.table import CrowdTable

_RETRY_SECONDS: Final = 1
_LINES: Final = (
    *("Kolay gelsin", "Eline sağlık", "Çaylar benden", "Bu el zor olacak", "Güzel oyun"),
    *(
        "Good evening",
        "Well played",
        "That was close",
        "Where are you from?",
        "One more?",
    ),
)


class Room(Protocol):
    """What a person needs of the crowd around them."""

    plan: plan.CrowdPlan
    has_begun: asyncio.Event
    # Those who are doing nothing, by whether they are members.
    idle: dict[bool, dict["Person", None]]
    # Places in a queue for four, one too few for a table to form.
    waiting_places: asyncio.Semaphore
    done: Counter[str]

    def sitting(self, seat: Seat) -> AbstractContextManager[CrowdTable]: ...

    def note_result(self, seat: Seat) -> None: ...

    def note_error(self, error: BaseException | str) -> None: ...


class Person:
    def __init__(self, room: Room, app: App) -> None:
        self.app = app
        self.has_cards = asyncio.Event()
        self._room = room
        # Empty for Quick Play, and None for somebody who is not playing.
        self._lounge: str | None = None
        self._is_called = asyncio.Event()
        self._last_table = ""
        # In turn, as chat refuses one who repeats a line.
        self._lines = cycle(random.sample(_LINES, len(_LINES)))

    def call_to_play(self, lounge: str) -> None:
        self._room.idle[bool(self.app.credentials)].pop(self, None)
        self._lounge = lounge
        self._is_called.set()

    async def live(self) -> None:
        has_failed = False
        while True:
            try:
                if has_failed:
                    has_failed = False
                    await asyncio.sleep(_RETRY_SECONDS)
                    await self.app.open()
                await (self._pass_time() if self._lounge is None else self._play(self._lounge))
            except* FAILURES as failures:
                self._room.note_error(failures.exceptions[0])
                has_failed = True

    async def _pass_time(self) -> None:
        room, app = self._room, self.app
        await app.show_lobby()
        if await self._idle():
            if self._lounge:
                await app.show_lounges()
            return None
        if not room.has_begun.is_set():
            return app.check_line()
        [pastime] = random.choices(list(plan.PASTIMES), list(plan.PASTIMES.values()))
        match pastime:
            case "boards":
                await app.show_league()
                await self._pause(plan.SCREEN_SECONDS)
                await app.show_leaderboard()
            case "lounges":
                await app.show_lounges()
            case "reopen" if app.credentials:
                pastime = "sign_in"
                await app.sign_in()
            case "reopen":
                await app.open()
            case _ if room.waiting_places.locked():
                return None
            case _:
                async with room.waiting_places:
                    await app.join_queue(players=4)
                    await self._pause(plan.SCREEN_SECONDS)
                    await app.leave_queue()
        room.done[pastime] += 1
        return await self._pause(plan.SCREEN_SECONDS)

    async def _idle(self) -> bool:
        """Gives whether they were called to play."""
        idle = self._room.idle[bool(self.app.credentials)]
        idle[self] = None
        with suppress(TimeoutError):
            async with asyncio.timeout(self._at_random(plan.IDLE_SECONDS)):
                await self._is_called.wait()
        idle.pop(self, None)
        self._is_called.clear()
        return self._lounge is not None

    async def _play(self, lounge: str) -> None:
        room = self._room
        await self._join(lounge)
        seat = Seat(self.app, await self.app.find_table(after=self._last_table))
        try:
            with room.sitting(seat) as table:
                async with asyncio.TaskGroup() as beside:
                    chatting = beside.create_task(self._chat(seat))
                    await seat.follow(table)
                    chatting.cancel()
            self._last_table = seat.table_id
            room.note_result(seat)
            await self._pause(random.uniform(0.5, 1.5) * plan.RESULT_SECONDS)
        finally:
            await seat.close()
        # Only a member may stake.
        idle = room.idle[bool(lounge)]
        if idle and room.has_begun.is_set() and random.random() >= plan.PLAYING_ON:
            self._lounge = None
            next(iter(idle)).call_to_play(lounge)

    async def _join(self, lounge: str) -> None:
        try:
            await self.app.join_queue(lounge)
            self._room.done["queue"] += 1
        except Refused as refusal:
            if lounge and refusal.code == "insufficient_chips":
                await self._join("")
            # After a failure, the app is opened again with the place still held.
            elif refusal.code not in ("already_queued", "already_seated"):
                raise

    async def _chat(self, seat: Seat) -> None:
        await seat.is_dealt.wait()
        self.has_cards.set()
        await self._room.has_begun.wait()
        while True:
            await asyncio.sleep(self._at_random(plan.CHAT_SECONDS))
            await seat.say(next(self._lines))
            self._room.done["chat"] += 1

    def _at_random(self, mean_seconds: float) -> float:
        return random.expovariate(self._room.plan.tempo / mean_seconds)

    async def _pause(self, seconds: float) -> None:
        await asyncio.sleep(seconds / self._room.plan.tempo)
