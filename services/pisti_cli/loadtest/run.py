"""A load test from its first guest to its last play."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, suppress
from typing import Final, NamedTuple

import aiohttp
import orjson

from pisti_cli.loadtest.schedule import Figures, Schedule
from pisti_cli.loadtest.table import Failed, Json, LoadTable

_OPENING_AT_ONCE: Final = 20
_HTTP_CONNECTIONS: Final = 50
_ANSWER_SECONDS: Final = 30
_OPEN_SECONDS: Final = 60
# Just fast enough that no clock runs out, to leave the server time for opening tables.
_OPENING_TURN_SECONDS: Final = 14
_LAST_PLAYS_SECONDS: Final = 10
_TICK_SECONDS: Final = 0.001
_SPARE_FILES: Final = 100
# For the garbage collector, whose pauses would be counted against the server.
RARELY: Final = (20_000, 10, 1000)
_GUEST: Final = {"adult": True, "accept_terms": True}


class CannotLoad(Exception):
    """The message says why."""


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
        return self.tables * self.people_at_a_table + _SPARE_FILES


class Load:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.schedule = Schedule(time.monotonic())
        self.figures: Figures | None = None
        self.errors: Counter[str] = Counter()
        self.matches = 0
        self.tables_open = 0
        self.is_rate_limited = False
        # The share of a core that the test itself took. Near 1, it measured itself.
        self.own_cpu = 0.0
        self._tables: list[LoadTable] = []
        self._unsent: asyncio.Queue[Callable[[], Awaitable[None]]] = asyncio.Queue()
        self._tasks: list[asyncio.Task[None]] = []

    @asynccontextmanager
    async def in_play(self) -> AsyncIterator[None]:
        """Opens the tables, and then plays at the plan's rate."""
        timeout = aiohttp.ClientTimeout(_ANSWER_SECONDS)
        calls, sockets = (aiohttp.TCPConnector(limit=most) for most in (_HTTP_CONNECTIONS, 0))
        async with (
            aiohttp.ClientSession(connector=calls, timeout=timeout) as self._calls,
            aiohttp.ClientSession(connector=sockets, timeout=timeout) as self._sockets,
        ):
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

    async def measure(self, seconds: float) -> Figures:
        cpu, figures = time.process_time(), Figures(time.monotonic())
        self.figures = figures
        try:
            await asyncio.sleep(seconds)
        except asyncio.CancelledError:
            # There is no time to wait for these, and leaving them out would hide a stall.
            for due in self._unseen(figures):
                self.note_seen(due)
            raise
        finally:
            figures.ended = time.monotonic()
            self.own_cpu = (time.process_time() - cpu) / (figures.ended - figures.began)
        self.schedule.advance(figures.ended)
        give_up_at = figures.ended + _LAST_PLAYS_SECONDS
        while (unseen := self._unseen(figures)) and time.monotonic() < give_up_at:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        for due in unseen:
            self.note_error("play not seen by the end")
            self.note_seen(due)
        return figures

    async def ask(self, token: str, method: str, path: str, body: Json | None = None) -> Json:
        while True:
            async with self._calls.request(
                method,
                self.plan.url + path,
                json=body,
                headers=_bearer(token),
                allow_redirects=False,
            ) as response:
                answer = _json_object(await response.read())
            if answer is None:
                raise Failed(f"HTTP {response.status}, and not an answer of Pişti's")
            if response.status < 300:
                return answer
            if answer.get("code") != "rate_limited":
                raise Failed(f"HTTP {response.status}: {answer.get('code')}")
            self.is_rate_limited = True
            await asyncio.sleep(answer["retry_after_seconds"])

    async def connect(self, token: str, path: str) -> aiohttp.ClientWebSocketResponse:
        return await self._sockets.ws_connect(
            self.plan.url + path,
            headers=_bearer(token),
            timeout=aiohttp.ClientWSTimeout(ws_receive=_ANSWER_SECONDS, ws_close=1),
        )

    def send(self, sending: Callable[[], Awaitable[None]]) -> None:
        self._unsent.put_nowait(sending)

    def note_seen(self, due: float) -> None:
        if self.figures:
            self.figures.add(due, time.monotonic())

    def note_error(self, error: BaseException | str) -> None:
        self.errors[str(error) if isinstance(error, Failed | str) else type(error).__name__] += 1

    async def _open(self, unopened: Iterator[int]) -> None:
        for _ in unopened:
            tokens = [await self._new_guest() for _ in range(self.plan.people_at_a_table)]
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

    async def _new_guest(self) -> str:
        try:
            return str((await self.ask("", "POST", "/v1/guests", _GUEST))["token"])
        except (aiohttp.ClientError, OSError) as error:
            reason = str(error) or "no answer in time"
            raise CannotLoad(f"cannot reach {self.plan.url}: {reason}") from None
        except (Failed, KeyError) as error:
            raise CannotLoad(f"{self.plan.url} did not admit a guest: {error}") from None

    async def _keep_time(self) -> None:
        while True:
            self.schedule.advance(time.monotonic())
            await asyncio.sleep(_TICK_SECONDS)

    async def _send_plays(self) -> None:
        while True:
            sending = await self._unsent.get()
            with suppress(OSError, aiohttp.ClientError):  # The socket's reader counts the error.
                await sending()

    def _unseen(self, figures: Figures) -> list[float]:
        flying = (due for table in self._tables for due in table.flying.values())
        return list(filter(figures.covers, (*self.schedule.owed, *flying)))


def _bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if token else {}


def _json_object(body: bytes) -> Json | None:
    try:
        parsed = orjson.loads(body)
    except orjson.JSONDecodeError:
        return None
    return parsed if isinstance(parsed, dict) else None
