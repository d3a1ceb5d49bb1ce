"""The bus in one process: consumers read the producers' outboxes."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from google.protobuf.message import Message

from pisti_contracts.platform_pb2 import Envelope
from pisti_platform.bus.consumer import Consumer, outlast_outages
from pisti_platform.bus.handlers import hear, observe_envelope
from pisti_platform.bus.interface import M
from pisti_platform.bus.tail import Tail
from pisti_platform.clock import Clock
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Database
from pisti_platform.tasks import Tasks
from pisti_platform.topics import Topic, topic_of, topics_of


class EmbeddedBus:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._sources: dict[str, Database] = {}
        self.consumers: list[Consumer] = []
        self._observers: defaultdict[Topic, list[Callable[[Envelope], None]]] = defaultdict(list)
        self._observed: set[str] = set()
        self._listeners: defaultdict[str, list[Callable[[Any], None]]] = defaultdict(list)
        self._tails: list[Tail] = []
        self._signals_in_flight = 0
        self._tasks = Tasks()

    @property
    def is_idle(self) -> bool:
        return not self._signals_in_flight and all(tail.is_idle for tail in self._tails)

    def publish_from(self, database: Database) -> None:
        self._sources[database.service] = database

    def consume(self, consumer: Consumer) -> None:
        self.consumers.append(consumer)

    def observe(self, event: type[M], handler: Callable[[M], object]) -> None:
        self._observed.add(event.DESCRIPTOR.full_name)
        self._observers[topic_of(event)].append(partial(observe_envelope, event, handler))

    def signal(self, topic: str, message: Message) -> None:
        self._signals_in_flight += 1
        asyncio.get_running_loop().call_soon(self._pass_on, topic, message)

    def listen(
        self, topic: str, message: type[M], handler: Callable[[M], None], *, group: str | None
    ) -> None:
        self._listeners[topic].append(handler)

    async def start(self) -> None:
        for name, source in self._sources.items():
            for topic in topics_of(name):
                for consumer in self.consumers:
                    if topic in consumer.topics:
                        read = consumer.database.read
                        start = partial(read, outbox.read_cursors, consumer.name, name)
                        deliver = partial(consumer.deliver, name)
                        await self._follow(topic, consumer.types, start, deliver)
                if topic in self._observers:
                    start = partial(source.read, outbox.heads)
                    show = partial(self._show_observers, topic)
                    await self._follow(topic, self._observed, start, show)

    async def stop(self) -> None:
        self._listeners.clear()
        await self._tasks.cancel()

    async def _follow(
        self,
        topic: Topic,
        wanted: set[str],
        read_start: Callable[[], Awaitable[outbox.Positions]],
        deliver: Callable[[list[Envelope]], Awaitable[None]],
    ) -> None:
        after = await outlast_outages(self._clock, read_start)
        tail = Tail(self._sources[topic.source], topic.shards, wanted, self._clock, deliver)
        self._tails.append(tail)
        self._tasks.keep_running("outbox reader", partial(tail.follow, after))

    async def _show_observers(self, topic: Topic, envelopes: list[Envelope]) -> None:
        for envelope in envelopes:
            for observer in self._observers[topic]:
                observer(envelope)

    def _pass_on(self, topic: str, message: Message) -> None:
        self._signals_in_flight -= 1
        for handler in self._listeners[topic]:
            hear(handler, message)
