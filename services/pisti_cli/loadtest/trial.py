"""What every kind of load test does: it times plays, and counts errors and matches."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from contextlib import AbstractAsyncContextManager
from typing import Final

from pisti_cli.loadtest.client import Client, Failed
from pisti_cli.loadtest.schedule import Figures

SPARE_FILES: Final = 100

_LAST_PLAYS_SECONDS: Final = 10


class Trial(ABC):
    def __init__(self, url: str) -> None:
        self.client = Client(url)
        self.figures: Figures | None = None
        self.errors: Counter[str] = Counter()
        self.matches = 0
        # The share of a core that the test itself took. Near 1, it measured itself.
        self.own_cpu = 0.0

    @abstractmethod
    def in_play(self) -> AbstractAsyncContextManager[None]:
        """Opens the tables, and keeps them playing."""

    @abstractmethod
    def progress(self) -> tuple[str, float]:
        """Of the opening: in words, and as a share."""

    @abstractmethod
    def _due(self) -> Iterable[float]:
        """When each play that has not been seen was due."""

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
        give_up_at = figures.ended + _LAST_PLAYS_SECONDS
        while (unseen := self._unseen(figures)) and time.monotonic() < give_up_at:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        for due in unseen:
            self.note_error("play not seen by the end")
            self.note_seen(due)
        return figures

    def note_seen(self, due: float) -> None:
        if self.figures:
            self.figures.add(due, time.monotonic())

    def note_error(self, error: BaseException | str) -> None:
        self.errors[str(error) if isinstance(error, Failed | str) else type(error).__name__] += 1

    def _unseen(self, figures: Figures) -> list[float]:
        return list(filter(figures.covers, self._due()))
