"""A load test of plays alone, from its first guest to its last play."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, suppress
from typing import Final, NamedTuple

import aiohttp

from pisti_cli.loadtest.client import CannotLoad, Json, bearer
from pisti_cli.loadtest.schedule import Schedule
from pisti_cli.loadtest.table import LoadTable
from pisti_cli.loadtest.trial import SPARE_FILES, Trial

_OPENING_AT_ONCE: Final = 20
_OPEN_SECONDS: Final = 60
# Just fast enough that no clock runs out, to leave the server time for opening tables.
_OPENING_TURN_SECONDS: Final = 14
_TICK_SECONDS: Final = 0.001
# For the garbage collector, whose pauses would be counted against the server.
RARELY: Final = (20_000, 10, 1000)


class Plan(NamedTuple):
    url: str
    tables: int
    rate: float
    bots: bool = False

    @property
    def people_at_a_table(self) -> int:
        return 1 if self.bots else 2

    @property
    def open_files(self) -> int:
        return self.tables * self.people_at_a_table + SPARE_FILES


class Load(Trial):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan.url)
        self.plan = plan
        self.schedule = Schedule(time.monotonic())
        self.tables_open = 0
        self._tables: list[LoadTable] = []
        self._unsent: asyncio.Queue[Callable[[], Awaitable[None]]] = asyncio.Queue()
        self._tasks: list[asyncio.Task[None]] = []

    @asynccontextmanager
    async def in_play(self) -> AsyncIterator[None]:
        """Opens the tables, and then plays at the plan's rate."""
        async with self.client.connected():
            self._tasks += map(asyncio.create_task, (self._keep_time(), self._send_plays()))
            try:
                unopened = iter(range(self.plan.tables))
                openers = [
                    asyncio.create_task(self._open(unopened)) for _ in range(_OPENING_AT_ONCE)
                ]
                self._tasks += openers
                await asyncio.gather(*openers)
                self.schedule.rate = self.plan.rate
                yield
            finally:
                for task in self._tasks:
                    task.cancel()
                await asyncio.wait(self._tasks)

    def progress(self) -> tuple[str, float]:
        opened, tables = self.tables_open, self.plan.tables
        return f"{opened} of {tables} tables open", opened / tables

    async def ask(self, token: str, method: str, path: str, body: Json | None = None) -> Json:
        return await self.client.ask(bearer(token), method, path, body)

    async def connect(self, token: str, path: str) -> aiohttp.ClientWebSocketResponse:
        return await self.client.connect(bearer(token), path)

    def send(self, sending: Callable[[], Awaitable[None]]) -> None:
        self._unsent.put_nowait(sending)

    async def _open(self, unopened: Iterator[int]) -> None:
        for _ in unopened:
            tokens = [await self.client.enter({}) for _ in range(self.plan.people_at_a_table)]
            self._tables.append(table := LoadTable(self, tokens))
            self._tasks.append(asyncio.create_task(table.run()))
            try:
                async with asyncio.timeout(_OPEN_SECONDS):
                    await table.is_dealt.wait()
            except TimeoutError:
                causes = ", ".join(self.errors) or "no answer"
                raise CannotLoad(f"table {self.tables_open + 1} did not open: {causes}") from None
            self.tables_open += 1
            self.schedule.rate = min(self.plan.rate, self.tables_open / _OPENING_TURN_SECONDS)

    async def _keep_time(self) -> None:
        while True:
            self.schedule.advance(time.monotonic())
            await asyncio.sleep(_TICK_SECONDS)

    async def _send_plays(self) -> None:
        while True:
            sending = await self._unsent.get()
            with suppress(OSError, aiohttp.ClientError):  # The socket's reader counts the error.
                await sending()

    def _due(self) -> Iterable[float]:
        self.schedule.advance(time.monotonic())
        flying = (due for table in self._tables for due in table.flying.values())
        return (*self.schedule.owed, *flying)
