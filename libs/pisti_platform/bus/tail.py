"""Follows an outbox that only this process writes."""

import asyncio
from collections.abc import Awaitable, Callable, Container, Set
from functools import partial

from pisti_contracts.platform_pb2 import Envelope
from pisti_platform.bus.consumer import outlast_outages
from pisti_platform.clock import Clock
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Database, Emitted


class Tail:
    def __init__(
        self,
        source: Database,
        shards: Container[int],
        wanted: Set[str],
        clock: Clock,
        deliver: Callable[[list[Envelope]], Awaitable[None]],
    ) -> None:
        self._source = source
        self._shards = shards
        self._wanted = wanted
        self._unwanted = 0
        self._clock = clock
        self._deliver = deliver
        self._grown = asyncio.Event()
        self.is_idle = False
        source.on_emit(self._wake)

    async def follow(self, after: outbox.Positions) -> None:
        while True:
            await self._catch_up(after)
            await self._grown.wait()

    def _wake(self, events: list[Emitted]) -> None:
        """Passing an event costs a commit, so those that are not wanted wait for one that is."""
        self._unwanted += len(events)
        is_wanted = any(event.type in self._wanted for event in events)
        if is_wanted or self._unwanted >= outbox.BATCH_PER_SHARD:
            self._unwanted = 0
            self.is_idle = False
            self._grown.set()

    async def _catch_up(self, after: outbox.Positions) -> None:
        source = self._source
        while True:
            self._grown.clear()
            read = partial(source.read, outbox.read_after, source.service, after, self._shards)
            batch = await outlast_outages(self._clock, read)
            if batch:
                await self._deliver(batch)
                after |= outbox.last_positions(batch)
            if len(batch) < outbox.BATCH_PER_SHARD and not self._grown.is_set():
                self.is_idle = True
                return
