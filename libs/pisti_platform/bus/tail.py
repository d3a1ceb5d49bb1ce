"""Follows an outbox that only this process writes.

It is given each event by the commit that stored it, and reads the outbox only to catch up.
"""

import asyncio
from collections.abc import Awaitable, Callable, Container, Set
from functools import partial
from operator import attrgetter
from typing import Final

from pisti_contracts.platform_pb2 import Envelope
from pisti_platform.bus.consumer import outlast_outages
from pisti_platform.bus.pacing import Pacer
from pisti_platform.clock import Clock
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Database

# A consumer that is further behind reads the outbox, so that memory stays bounded.
MOST_HELD: Final = 10_000
_MOST_IN_A_BATCH: Final = 1000
_MOST_HELD_BYTES: Final = 4 * 1024 * 1024
# Nobody is told of a commit whose caller was cancelled. A look at the outbox finds its events.
_LOOK_EVERY_MS: Final = 5000


class Tail:
    def __init__(
        self,
        source: Database,
        shards: Container[int],
        wanted: Set[str],
        gap_seconds: float,
        clock: Clock,
        deliver: Callable[[list[Envelope]], Awaitable[None]],
    ) -> None:
        self._source = source
        self._shards = shards
        self._wanted = wanted
        self._pacer = Pacer(gap_seconds)
        self._clock = clock
        self._deliver = deliver
        self._held: list[Envelope] = []
        self._held_bytes = 0
        self._has_dropped = False
        self._grown = asyncio.Event()
        self.is_idle = False
        source.on_emit(self._hear)

    async def follow(self, after: outbox.Positions) -> None:
        now = asyncio.get_running_loop().time
        look_at_ms = self._clock.steady_ms()
        while True:
            batch = self._take_held(after)
            await self._pass_on(batch or [], after)
            if batch is None or self._clock.steady_ms() >= look_at_ms:
                look_at_ms = self._clock.steady_ms() + _LOOK_EVERY_MS
                await self._catch_up(after)
            self.is_idle = not self._grown.is_set()
            await self._grown.wait()
            if seconds := self._pacer.wait_seconds(now()):
                await asyncio.sleep(seconds)
            self._pacer.note_batch(now(), sum(one.type in self._wanted for one in self._held))

    def pass_held(self) -> None:
        """Without waiting for an event that is wanted."""
        if self._held:
            self.is_idle = False
            self._grown.set()

    def _hear(self, events: list[Envelope]) -> None:
        """Passing an event costs a commit, so those that are not wanted wait for one that is."""
        is_wanted = False
        for event in events:
            if event.shard in self._shards:
                self._held.append(event)
                self._held_bytes += len(event.payload)
                is_wanted = is_wanted or event.type in self._wanted
        if is_wanted or len(self._held) >= outbox.BATCH_PER_SHARD:
            self.is_idle = False
            self._grown.set()
        if len(self._held) > MOST_HELD or self._held_bytes > _MOST_HELD_BYTES:
            self._held, self._held_bytes, self._has_dropped = [], 0, True

    def _take_held(self, after: outbox.Positions) -> list[Envelope] | None:
        """None if some event is only in the outbox."""
        held, has_dropped = self._held, self._has_dropped
        self._held, self._held_bytes, self._has_dropped = [], 0, False
        self._grown.clear()
        fresh = [event for event in held if event.position > after.get(event.shard, 0)]
        # By shard, as the outbox gives them.
        batch = outbox.next_in_line(sorted(fresh, key=attrgetter("shard", "position")), after)
        return None if has_dropped or len(batch) < len(fresh) else batch

    async def _catch_up(self, after: outbox.Positions) -> None:
        source = self._source
        while True:
            read = partial(source.read, outbox.read_after, source.service, after, self._shards)
            batch = await outlast_outages(self._clock, read)
            await self._pass_on(batch, after)
            if len(batch) < outbox.BATCH_PER_SHARD:
                return

    async def _pass_on(self, batch: list[Envelope], after: outbox.Positions) -> None:
        for start in range(0, len(batch), _MOST_IN_A_BATCH):
            await self._deliver(part := batch[start : start + _MOST_IN_A_BATCH])
            after |= outbox.last_positions(part)
