"""Pişti with the worst broker that is still allowed: it keeps order within a shard, and no more."""

import asyncio
from collections import Counter, defaultdict
from functools import partial
from unittest.mock import patch

from pisti_platform.bus.embedded import EmbeddedBus
from pisti_platform.storage import outbox
from tests.support.players import PATIENCE_SECONDS
from tests.support.system import System

CONSUMERS = ("accounts", "inbox", "league", "matchmaking", "table", "wallet")

_REPEAT_CHANCE = 0.3
_SECOND_REPLICA_CHANCE = 0.15
_CRASH_CHANCE = 0.3
# A step is the moment before a commit, or the one after. A hold for four takes six commits.
_CRASH_STEPS = (0, 0, 1, 1, 1, 2, 3, 4, 5, 7, 9, 11)


class Crash(BaseException):
    """Not an Exception, so that no handler gets to tidy up."""


class UnrulySystem(System):
    """The services in CONSUMERS hear events only in `flow`."""

    def __init__(self, data, postgres_url=None, **settings):
        super().__init__(data, postgres_url, **settings)
        # Pairs of a consuming service and a source.
        self.delayed = set()
        self.seen = Counter()
        self._consumers = []
        self._logs = defaultdict(partial(defaultdict, list))
        self._grown = set()
        self._offsets = Counter()
        self._steps_left = {}

    async def start(self):
        consume, self._consumers = EmbeddedBus.consume, []

        def take_over(bus, consumer):
            if consumer.database.service in CONSUMERS:
                self._consumers.append(consumer)
            else:
                consume(bus, consumer)

        with patch.object(EmbeddedBus, "consume", take_over):
            await super().start()
        for service, database in self.databases.items():
            database.on_emit(lambda _, service=service: self._grown.add(service))
            database._write = partial(self._write_or_crash, database._write)
        self._grown.update(self.databases)

    async def published(self, source, event):
        await self._read_outboxes()
        return [
            event.FromString(envelope.payload)
            for _, log in sorted(self._logs[source].items())
            for envelope in log
            if envelope.type == event.DESCRIPTOR.full_name
        ]

    async def flow(self, random):
        """Delivers all that is not delayed: in any order, with repeats, and through crashes."""
        while waiting := await self._waiting():
            consumer, source, shard = random.choice(waiting)
            log, place = self._logs[source][shard], (consumer.name, source, shard)
            start = self._offsets[place]
            end = random.randint(start + 1, len(log))
            if start and random.random() < _REPEAT_CHANCE:
                start = random.randrange(start)
                self.seen["repeats"] += 1
            replicas = 2 if random.random() < _SECOND_REPLICA_CHANCE else 1
            deliveries = [
                self._deliver(consumer, source, log[start:end], _crash_step(random))
                for _ in range(replicas)
            ]
            # A handler that fails waits on the clock, which stands still here.
            if any(await asyncio.wait_for(asyncio.gather(*deliveries), PATIENCE_SECONDS)):
                self._offsets[place] = end

    async def _waiting(self):
        await self.settle()
        await self._read_outboxes()
        return [
            (consumer, topic.source, shard)
            for consumer in self._consumers
            for topic in consumer.topics
            if (consumer.database.service, topic.source) not in self.delayed
            for shard, log in sorted(self._logs[topic.source].items())
            if shard in topic.shards
            and self._offsets[consumer.name, topic.source, shard] < len(log)
        ]

    async def _read_outboxes(self):
        while self._grown:
            logs = self._logs[source := self._grown.pop()]
            after = {shard: len(log) for shard, log in logs.items()}
            for envelope in await self.databases[source].read(outbox.read_after, source, after):
                logs[envelope.shard].append(envelope)
                self._grown.add(source)

    async def _deliver(self, consumer, source, envelopes, crash_step):
        """Whether the consumer lived to acknowledge them."""
        if crash_step is not None:
            self._steps_left[asyncio.current_task()] = crash_step
        try:
            await consumer.deliver(source, envelopes)
        except Crash:
            self.seen["crashes"] += 1
            return False
        finally:
            self._steps_left.pop(asyncio.current_task(), None)
        self.seen["deliveries"] += 1
        return True

    async def _write_or_crash(self, write, unit):
        self._take_step()
        result = await write(unit)
        # A real crash loses this wake-up too, and the restart makes up for it.
        self._grown.update(self.databases if self._is_doomed() else ())
        self._take_step()
        return result

    def _is_doomed(self):
        return self._steps_left.get(asyncio.current_task()) == 0

    def _take_step(self):
        if self._is_doomed():
            raise Crash
        if (task := asyncio.current_task()) in self._steps_left:
            self._steps_left[task] -= 1


def _crash_step(random):
    return random.choice(_CRASH_STEPS) if random.random() < _CRASH_CHANCE else None
