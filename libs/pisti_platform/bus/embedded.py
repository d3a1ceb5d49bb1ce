"""The bus in one process: consumers follow the producers' outboxes."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from google.protobuf.message import Message

from pisti_contracts.platform_pb2 import Envelope
from pisti_platform.bus.consumer import Consumer, outlast_outages
from pisti_platform.bus.handlers import M, Observers, hear
from pisti_platform.bus.mailboxes import EVERYONE
from pisti_platform.bus.tail import Tail
from pisti_platform.clock import Clock
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Database
from pisti_platform.tasks import Tasks
from pisti_platform.topics import Topic, topics_of


class EmbeddedBus:
    is_away = False
    mailbox = EVERYONE

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        # Whether consumers' batches keep their gaps under load.
        self.is_paced = True
        self._sources: dict[str, Database] = {}
        self.consumers: list[Consumer] = []
        self._observers = Observers()
        self._listeners: defaultdict[str, list[Callable[[Any], None]]] = defaultdict(list)
        self._tails: list[Tail] = []
        self._signals_in_flight = 0
        self._tasks = Tasks()

    @property
    def is_idle(self) -> bool:
        return not self._signals_in_flight and all(tail.is_idle for tail in self._tails)

    async def pass_held_events(self) -> None:
        """Brings the cursors past the events that their consumers have no use for."""
        for tail in self._tails:
            tail.pass_held()

    def publish_from(self, database: Database) -> None:
        self._sources[database.service] = database

    def consume(self, consumer: Consumer) -> None:
        self.consumers.append(consumer)

    def observe(self, event: type[M], handler: Callable[[M], object]) -> None:
        self._observers.add(event, handler)

    def on_return(self, handler: Callable[[], object]) -> None:
        self._observers.on_return(handler)

    def signal(self, topic: str, message: Message, mailbox: int = EVERYONE) -> None:
        self._signals_in_flight += 1
        asyncio.get_running_loop().call_soon(self._pass_on, topic, message)

    def listen(
        self, topic: str, message: type[M], handler: Callable[[M], None], *, group: str | None
    ) -> None:
        self._listeners[topic].append(handler)

    def listen_at_mailbox(self, topic: str, message: type[M], handler: Callable[[M], None]) -> None:
        self.listen(topic, message, handler, group=None)

    async def start(self) -> None:
        for name, source in self._sources.items():
            source.on_emit(self._show_observers)
            for topic in topics_of(name):
                for consumer in self.consumers:
                    if topic in consumer.topics:
                        await self._follow(topic, consumer)

    async def stop(self) -> None:
        self._listeners.clear()
        self._observers = Observers()
        await self._tasks.cancel()

    async def _follow(self, topic: Topic, consumer: Consumer) -> None:
        start = partial(consumer.database.read, outbox.read_cursors, consumer.name, topic.source)
        after = await outlast_outages(self._clock, start)
        deliver = partial(consumer.deliver, topic.source)
        gap_seconds = consumer.gap_seconds(topic.source) if self.is_paced else 0
        source = self._sources[topic.source]
        tail = Tail(source, topic.shards, consumer.types, gap_seconds, self._clock, deliver)
        self._tails.append(tail)
        self._tasks.keep_running("outbox reader", partial(tail.follow, after))

    def _show_observers(self, events: list[Envelope]) -> None:
        """Straight from the commit, which saves reading the outbox."""
        for event in events:
            self._observers.show(event.type, event.payload)

    def _pass_on(self, topic: str, message: Message) -> None:
        self._signals_in_flight -= 1
        for handler in self._listeners[topic]:
            hear(handler, message)
