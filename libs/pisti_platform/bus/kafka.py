"""The bus in a cluster: a relay moves each outbox to Kafka, and FastStream consumes."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any, Final

from aiokafka.errors import KafkaError
from faststream import AckPolicy
from faststream.kafka import TopicPartition
from google.protobuf.message import DecodeError, Message

from pisti_contracts.platform_pb2 import Envelope
from pisti_platform.bus import kafka_topics, metrics
from pisti_platform.bus.consumer import Consumer
from pisti_platform.bus.handlers import M, Observers, hear
from pisti_platform.bus.kafka_access import KafkaAccess
from pisti_platform.bus.kafka_polling import OBSERVER_GAP_SECONDS
from pisti_platform.bus.kafka_session import Receiver, Session, Subscription
from pisti_platform.bus.kafka_topics import (
    EVENT_TOPIC,
    MAILBOX_TOPIC,
    SIGNAL_TOPIC,
    WORK_TOPIC,
    Shape,
)
from pisti_platform.bus.mailboxes import EVERYONE, MAILBOXES, mailbox_partition, mailbox_topic
from pisti_platform.bus.relay import Relay, relays_of
from pisti_platform.outages import Outage
from pisti_platform.refusals import Unavailable
from pisti_platform.storage.database import Database
from pisti_platform.storage.outbox import Positions
from pisti_platform.tasks import Tasks, back_off_seconds
from pisti_platform.topics import Topic, partition_of, topic_of, topics_of

_START_WAIT_SECONDS: Final = 15
_OPEN_SECONDS: Final = 60
_DRAIN_SECONDS: Final = 2
_LOOK_EVERY_SECONDS: Final = 2
# After so long we hang up and begin afresh, which also finds brokers that have moved.
_PATIENCE_SECONDS: Final = 5
# A broker answers as soon as it has a record. Only a partition that has just moved to it waits.
_FETCH_WAIT_MS: Final = 3000
_MAX_WAITING_SIGNALS: Final = 10_000
_SIGNAL_WAIT_SECONDS: Final = 0.2

# A topic, and a partition or None for any.
_Place = tuple[str, int | None]


class KafkaBus:
    def __init__(self, access: KafkaAccess) -> None:
        self.consumers: list[Consumer] = []
        self.mailbox = secrets.choice(MAILBOXES)
        self._access = access
        self._topics: dict[str, Shape] = {}
        self._subscriptions: list[Subscription] = []
        self._observers = Observers()
        self._observed_topics: set[str] = set()
        self._relays: list[Relay] = []
        self._signals: asyncio.Queue[tuple[_Place, bytes]] = asyncio.Queue(_MAX_WAITING_SIGNALS)
        self._session: Session | None = None
        self._has_connected = asyncio.Event()
        self._outage = Outage("waiting for Kafka", "Kafka is back")
        self._tasks = Tasks()

    @property
    def is_away(self) -> bool:
        return not self._session or self._outage.reason is not None

    def publish_from(self, database: Database) -> None:
        for topic in topics_of(database.service):
            name = self._access.named(topic.name)
            self._topics[name] = EVENT_TOPIC
            self._relays += relays_of(database, topic, name, self._tasks)

    def consume(self, consumer: Consumer) -> None:
        self.consumers.append(consumer)
        for topic in consumer.topics:
            group = self._group(f"{consumer.name}.{topic.name}", start_at="earliest")
            receiver = partial(_deliver, consumer, topic)
            is_wanted, gap = partial(_is_of, consumer.types), consumer.gap_seconds(topic.source)
            self._subscribe(topic.name, EVENT_TOPIC, receiver, group, is_wanted, gap)

    def observe(self, event: type[M], handler: Callable[[M], object]) -> None:
        topic = topic_of(event).name
        if topic not in self._observed_topics:
            self._observed_topics.add(topic)
            receiver = partial(_hear_all, Envelope, self._show_observers)
            self._subscribe(topic, EVENT_TOPIC, receiver, {}, rest_seconds=OBSERVER_GAP_SECONDS)
        self._observers.add(event, handler)

    def on_return(self, handler: Callable[[], object]) -> None:
        self._observers.on_return(handler)

    def signal(self, topic: str, message: Message, mailbox: int = EVERYONE) -> None:
        place: _Place = (self._access.named(topic), None)
        if mailbox in MAILBOXES:
            place = (self._access.named(mailbox_topic(topic)), mailbox_partition(mailbox))
        if self._signals.full():
            metrics.DROPPED.inc()
        else:
            self._signals.put_nowait((place, message.SerializeToString()))

    def listen(
        self, topic: str, message: type[M], handler: Callable[[M], None], *, group: str | None
    ) -> None:
        options = self._group(group, start_at="latest") if group else {}
        shape = WORK_TOPIC if group else SIGNAL_TOPIC
        self._subscribe(topic, shape, partial(_hear_all, message, handler), options)

    def listen_at_mailbox(self, topic: str, message: type[M], handler: Callable[[M], None]) -> None:
        self.listen(topic, message, handler, group=None)
        name = mailbox_topic(topic)
        own = TopicPartition(self._access.named(name), mailbox_partition(self.mailbox))
        receiver = partial(_hear_all, message, handler)
        self._subscribe(name, MAILBOX_TOPIC, receiver, {"partitions": [own]})

    async def start(self) -> None:
        """Waits a while for Kafka, then goes on without: running matches do not need it."""
        self._tasks.keep_running("kafka", self._stay_connected)
        self._tasks.keep_running("signals", self._send_signals)
        self._tasks.keep_running("gaps", self._keep_reviewing_gaps)
        for relay in self._relays:
            self._tasks.keep_running("relay", relay.run)
        with suppress(TimeoutError):
            async with asyncio.timeout(_START_WAIT_SECONDS):
                await self._has_connected.wait()

    async def stop(self) -> None:
        """If this is the last replica, what it has not relayed would wait until it is back."""
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(_DRAIN_SECONDS):
                    await asyncio.gather(*(relay.drain() for relay in self._relays))
        finally:
            await self._tasks.cancel()

    async def problem(self) -> str | None:
        if reason := self._outage.reason:
            return f"Kafka is out of reach: {reason}"
        parts: list[Relay | Consumer] = [*self._relays, *self.consumers]
        return next((part.problem for part in parts if part.problem), None)

    async def review_gaps(self) -> None:
        """A gap can close with no delivery: its events were undone, or another replica had them."""
        for consumer in self.consumers:
            for topic in consumer.topics:
                gaps = consumer.gaps
                if at := [partition_of(one) for one in topic.shards if (topic.source, one) in gaps]:
                    name = self._access.named(topic.name)
                    records = await kafka_topics.last_records(self._access, name, at)
                    await consumer.close_gaps(topic.source, _end_positions(topic, records))

    async def _keep_reviewing_gaps(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_EVERY_SECONDS)
            if self._session:
                with suppress(Unavailable):
                    await self.review_gaps()

    def _show_observers(self, envelope: Envelope) -> None:
        self._observers.show(envelope.type, envelope.payload)

    def _subscribe(
        self,
        name: str,
        shape: Shape,
        receiver: Receiver,
        options: dict[str, Any],
        is_wanted: Callable[[bytes], bool] | None = None,
        rest_seconds: float = 0,
    ) -> None:
        topic = self._access.named(name)
        self._topics[topic] = shape
        options = options | {"fetch_max_wait_ms": _FETCH_WAIT_MS}
        self._subscriptions.append(Subscription(topic, receiver, options, is_wanted, rest_seconds))

    def _group(self, name: str, start_at: str) -> dict[str, Any]:
        return {
            "group_id": self._access.named(name),
            "auto_offset_reset": start_at,
            # The default commits before the handler runs, and so loses messages.
            "ack_policy": AckPolicy.NACK_ON_ERROR,
            # The least that a broker allows by default. A dead member holds its partitions so long.
            "session_timeout_ms": 6000,
            "heartbeat_interval_ms": 2000,
        }

    async def _stay_connected(self) -> None:
        for attempt in count():
            session = None
            try:
                async with asyncio.timeout(_OPEN_SECONDS):
                    await kafka_topics.create(self._access, self._topics)
                    session = Session(self._access, self._subscriptions)
                    await session.open(self._topics)
                self._use(session)
                await self._until_broken(session)
            except (KafkaError, OSError) as error:
                self._outage.begin(repr(error))
            finally:
                self._use(None)
                if session:
                    await session.close()
            await asyncio.sleep(min(back_off_seconds(attempt), _LOOK_EVERY_SECONDS))

    def _use(self, session: Session | None) -> None:
        self._session = session
        for relay in self._relays:
            relay.use(session)
        if session:
            self._end_outage()
            self._has_connected.set()

    def _end_outage(self) -> None:
        self._outage.end()
        self._observers.tell_of_return()

    async def _until_broken(self, session: Session) -> None:
        while self._outage.seconds < _PATIENCE_SECONDS:
            await asyncio.sleep(_LOOK_EVERY_SECONDS)
            if problem := await session.problem(self._topics):
                self._outage.begin(problem)
            elif self._outage.reason:
                self._end_outage()

    async def _send_signals(self) -> None:
        while True:
            waiting = [await self._signals.get()]
            waiting += [self._signals.get_nowait() for _ in range(self._signals.qsize())]
            by_place = defaultdict(list)
            for place, signal in waiting:
                by_place[place].append(signal)
            sends = [self._tasks.spawn(self._send(*one)) for one in by_place.items()]
            # A partition whose broker is away must not hold up the next signals.
            await asyncio.wait(sends, timeout=_SIGNAL_WAIT_SECONDS)

    async def _send(self, place: _Place, signals: list[bytes]) -> None:
        topic, partition = place
        with suppress(KafkaError):
            if self._session:
                return await self._session.send(topic, signals, partition)
        metrics.DROPPED.inc(len(signals))
        return None


def _envelope_in(record: bytes, topic: Topic) -> Envelope | None:
    with suppress(DecodeError):
        envelope = Envelope.FromString(record)
        is_ours = envelope.source == topic.source and envelope.shard in topic.shards
        if is_ours and envelope.position > 0:
            return envelope
    return None


def _is_of(types: set[str], record: bytes) -> bool:
    with suppress(DecodeError):
        return Envelope.FromString(record).type in types
    return False


def _end_positions(topic: Topic, last_records: dict[int, bytes | None]) -> Positions:
    """A shard that ends in an unreadable record is left out."""
    ends = {}
    for partition, record in last_records.items():
        if record is None:
            ends[topic.shards[partition]] = 0
        elif envelope := _envelope_in(record, topic):
            ends[topic.shards[partition]] = envelope.position
    return ends


async def _deliver(consumer: Consumer, topic: Topic, records: list[bytes]) -> None:
    envelopes = []
    for record in records:
        if envelope := _envelope_in(record, topic):
            envelopes.append(envelope)
        else:
            await consumer.set_aside_unreadable(record)
    await consumer.deliver(topic.source, envelopes)


async def _hear_all(message: type[M], handler: Callable[[M], None], records: list[bytes]) -> None:
    for record in records:
        with suppress(DecodeError):
            hear(handler, message.FromString(record))
