"""An answer that is the same for everybody, and so is read once however many ask."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Final, Generic, TypeVar

from prometheus_client import Counter

from pisti_platform import deadlines
from pisti_platform.clock import Clock
from pisti_platform.refusals import Unavailable, unavailable

T = TypeVar("T")

READS = Counter("pisti_lobby_reads", "Reads of the lobby's counts and of its rooms", ["part"])

_RETRY_MS: Final = 1000
# In an outage a value stands in for so long. It was up to 3 s behind when it was read.
_STANDS_IN_MS: Final = 5000
_WAIT_SECONDS: Final = 2


class SharedRead(Generic[T]):
    def __init__(
        self, name: str, clock: Clock, ask: Callable[[], Awaitable[T]], fresh_ms: Callable[[], int]
    ) -> None:
        """`fresh_ms` says for how long a value needs no new read."""
        self.fresh_ms = fresh_ms
        self._name = name
        self._clock = clock
        self._ask = ask
        self._value: T | None = None
        self._read_ms = 0
        self._next_try_ms = clock.steady_ms()
        # Those who ask during a read wait for it, and start no other.
        self._reading = asyncio.Lock()

    async def get(self, *, anew: bool = False) -> T:
        async with self._reading:
            if anew or self._clock.steady_ms() >= self._next_try_ms:
                await self._read()
        if self._value is None or self._clock.steady_ms() - self._read_ms > _STANDS_IN_MS:
            raise unavailable("The lobby")
        return self._value

    async def _read(self) -> None:
        READS.labels(self._name).inc()
        began_ms = self._clock.steady_ms()
        try:
            # Not the asker's deadline, since others wait for it too.
            with deadlines.within(_WAIT_SECONDS):
                self._value = await self._ask()
        except Unavailable:
            self._next_try_ms = self._clock.steady_ms() + _RETRY_MS
        else:
            self._read_ms, self._next_try_ms = began_ms, began_ms + self.fresh_ms()
