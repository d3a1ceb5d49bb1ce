"""A crowd's evening: it gathers, sits down, gets its head start, and is then measured."""

import asyncio
import re
import secrets
import time
from collections import Counter
from collections.abc import (
    AsyncIterator,
    Awaitable,
    Callable,
    Coroutine,
    Iterable,
    Iterator,
    Sequence,
)
from contextlib import asynccontextmanager, contextmanager, suppress
from ipaddress import IPv4Network
from typing import Final, TypeVar

from pisti_cli.loadtest.client import FAILURES, CannotLoad
from pisti_cli.loadtest.crowd.app import App
from pisti_cli.loadtest.crowd.person import Person
from pisti_cli.loadtest.crowd.plan import A_MEMBER_IN, CARD_SECONDS, LOUNGE, CrowdPlan, HeadStart
from pisti_cli.loadtest.crowd.seat import Seat
from pisti_cli.loadtest.crowd.table import CrowdTable
from pisti_cli.loadtest.schedule import Figures
from pisti_cli.loadtest.trial import Trial
from pisti_moderation.names import judge_name

T = TypeVar("T")

AIM_MS: Final = 100
# Beyond this share of a core, plays begin to queue.
FULL_CORE: Final = 0.8

_ARRIVING_AT_ONCE: Final = 20
_SITTING_AT_ONCE: Final = 60
_HURRIED_AT_ONCE: Final = 200
_STEP_SECONDS: Final = 300
_METRICS_SECONDS: Final = 5
# Slow, to leave the server time for the others. When the pace changes, a turn can last this long
# and a card's time more, which must stay well under the clock's 20 s.
_GATHERING_CARD_SECONDS: Final = 11
# Set aside for benchmarks by RFC 2544. They are only named in a header.
_ADDRESSES: Final = IPv4Network("198.18.0.0/15")
# With no vowel and no digit, a name spells no word and no phone number.
_NAME_LETTERS: Final = "bdfhjlnprtvz"
_CPU_SECONDS: Final = re.compile(r"^process_cpu_seconds_total (\d[\d.e+]*)$", re.MULTILINE)


class Evening(Trial):
    def __init__(self, plan: CrowdPlan, metrics_urls: Sequence[str]) -> None:
        super().__init__(plan.url)
        self.plan = plan
        self.card_seconds: float = _GATHERING_CARD_SECONDS
        self.has_begun = asyncio.Event()
        self.idle: dict[bool, dict[Person, None]] = {False: {}, True: {}}
        self.waiting_places = asyncio.Semaphore(3)
        self.done: Counter[str] = Counter()
        self.server_cores: float | None = None
        self._metrics_urls = metrics_urls
        self._people: list[Person] = []
        self._tables: dict[str, CrowdTable] = {}
        self._finished: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._stage, self._steps_done, self._steps = "people have come", 0, plan.people

    @property
    def people_a_core(self) -> int | None:
        """Worked out from the server's CPU time, if it held this crowd."""
        p99_ms = self.figures.percentiles()["p99_ms"] if self.figures else None
        if self.errors or not self.server_cores or p99_ms is None or p99_ms >= AIM_MS:
            return None
        return int(self.plan.people * self.plan.tempo * FULL_CORE / self.server_cores)

    @asynccontextmanager
    async def in_play(self) -> AsyncIterator[None]:
        async with self.client.connected():
            try:
                await self._gather()
                await self.set_tempo(self.plan.tempo)
                yield
            finally:
                for task in self._tasks:
                    task.cancel()
                await asyncio.gather(*self._tasks, return_exceptions=True)
                await asyncio.gather(*(one.app.close() for one in self._people))

    async def set_tempo(self, tempo: float) -> None:
        """Returns once every table has played a card at it."""
        self.plan = self.plan._replace(tempo=tempo)
        self.card_seconds = CARD_SECONDS / tempo
        self.has_begun.set()
        for table in self._tables.values():
            table.keep_pace()
        await asyncio.sleep(self.card_seconds)

    async def measure(self, seconds: float) -> Figures:
        before, began = await self._server_cpu_seconds(), time.monotonic()
        self.matches = 0
        self.done.clear()
        try:
            return await super().measure(seconds)
        finally:  # After Ctrl-C too.
            after = await self._server_cpu_seconds()
            # A process that was restarted counts from nothing again.
            if before is not None and after is not None and after > before:
                self.server_cores = (after - before) / (time.monotonic() - began)

    def progress(self) -> tuple[str, float]:
        return f"{self._steps_done} of {self._steps} {self._stage}", self._steps_done / self._steps

    def start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._note_end)

    @contextmanager
    def sitting(self, seat: Seat) -> Iterator[CrowdTable]:
        table = self._tables.setdefault(seat.table_id, CrowdTable(self))
        table.seats.append(seat)
        try:
            yield table
        finally:
            table.remove(seat)
            if not table.seats:
                del self._tables[seat.table_id]

    def note_result(self, seat: Seat) -> None:
        self.matches += seat.table_id not in self._finished
        self._finished.add(seat.table_id)

    def _due(self) -> Iterable[float]:
        now = time.monotonic()
        return [one.due for one in self._tables.values() if one.due and one.due <= now]

    def _note_end(self, task: asyncio.Task[None]) -> None:
        self._tasks.remove(task)
        if not task.cancelled() and (error := task.exception()):
            self.note_error(error)

    async def _gather(self) -> None:
        plan = self.plan
        staking, playing = 2 * plan.staked_tables, 2 * plan.tables
        players: dict[int, Person] = {}

        async def arrive(number: int) -> None:
            is_member = number < staking or (number >= playing and number % A_MEMBER_IN == 0)
            person = Person(self, App(self.client, str(_ADDRESSES[number + 1])))
            self._people.append(person)
            await person.app.register(_new_name() if is_member else None)
            await person.app.open()
            if number < playing:
                await person.app.show_table()
                players[number] = person
            else:
                self.start(person.live())

        async def sit(number: int) -> None:
            players[number].call_to_play(LOUNGE if number < staking else "")
            self.start(players[number].live())
            await players[number].has_cards.wait()

        await self._each("people have come", arrive, range(plan.people), _ARRIVING_AT_ONCE)
        await self._each("players have cards", sit, range(playing), _SITTING_AT_ONCE)
        starts = [(one, plan.head_start(n)) for n, one in enumerate(self._tables.values())]
        aged = [start for start in starts if start[1].points]
        await self._each("matches are well on", _reach_points, aged, _HURRIED_AT_ONCE)
        # Those nearest to the end of their hand go last, or they would pass it too soon.
        starts.sort(key=lambda start: start[1].cards)
        await self._each("hands are under way", _reach_cards, starts, _HURRIED_AT_ONCE)

    async def _each(
        self, stage: str, step: Callable[[T], Awaitable[None]], items: Sequence[T], at_once: int
    ) -> None:
        self._stage, self._steps_done, self._steps = stage, 0, len(items) or 1
        left = iter(items)

        async def work() -> None:
            for item in left:
                async with asyncio.timeout(_STEP_SECONDS):
                    await step(item)
                self._steps_done += 1

        try:
            async with asyncio.TaskGroup() as workers:
                for _ in range(at_once):
                    workers.create_task(work())
        except* (CannotLoad, *FAILURES) as failures:
            if isinstance(failure := failures.exceptions[0], CannotLoad):
                raise failure from None
            causes = ", ".join(filter(None, (str(failure), *self.errors))) or "no answer"
            raise CannotLoad(f"only {self.progress()[0]}: {causes}") from None

    async def _server_cpu_seconds(self) -> float | None:
        with suppress(*FAILURES):
            async with asyncio.timeout(_METRICS_SECONDS):
                pages = await asyncio.gather(*map(self.client.read_page, self._metrics_urls))
            found = list(filter(None, map(_CPU_SECONDS.search, pages)))
            if len(found) == len(pages):
                return sum(float(one[1]) for one in found)
        return None


async def _reach_points(start: tuple[CrowdTable, HeadStart]) -> None:
    await start[0].hurry(lambda seat: seat.points >= start[1].points)


async def _reach_cards(start: tuple[CrowdTable, HeadStart]) -> None:
    await start[0].hurry(lambda seat: seat.cards >= start[1].cards)


def _new_name() -> str:
    """One in some thousands has "http" in it, and its refusal would end the test."""
    while judge_name(name := "Load_" + "".join(secrets.choice(_NAME_LETTERS) for _ in range(14))):
        pass
    return name
