"""One spell of being connected to Kafka: a producer, and FastStream's consumers."""

import asyncio
import dataclasses
from collections.abc import Awaitable, Callable, Collection, Iterator, Sequence
from contextlib import suppress
from typing import Any, Final, NamedTuple

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer
from aiokafka.errors import KafkaError, KafkaTimeoutError
from faststream.kafka import KafkaBroker

from pisti_platform.bus import aiokafka_mends, kafka_topics
from pisti_platform.bus.kafka_access import METADATA_MS, REQUEST_MS, RETRY_MS, KafkaAccess
from pisti_platform.bus.kafka_polling import Poller

_SEND_SECONDS: Final = 2 * REQUEST_MS / 1000
_STOP_SECONDS: Final = 3
_FIND_END_SECONDS: Final = 3
_BATCH_BYTES: Final = 512 * 1024
_RECORD_OVERHEAD_BYTES: Final = 200

Receiver = Callable[[list[bytes]], Awaitable[None]]


class Subscription(NamedTuple):
    topic: str
    receiver: Receiver
    # For FastStream's subscriber.
    options: dict[str, Any]
    # Of a consumer: whether it has a use for a record.
    is_wanted: Callable[[bytes], bool] | None
    # The least time between batches: of a consumer's, under load.
    rest_seconds: float


class Session:
    def __init__(self, access: KafkaAccess, subscriptions: Sequence[Subscription]) -> None:
        self._access = access
        # Not idempotent: a batch that expires would use up its sequence numbers, and every later
        # one would be refused (aiokafka issue 1017). Consumers drop repeats anyway.
        self._producer = AIOKafkaProducer(
            **access.client_options, acks="all", max_batch_size=2 * _BATCH_BYTES
        )
        self._broker = KafkaBroker(
            access.servers,
            security=access.security,
            consumer_only=True,
            request_timeout_ms=REQUEST_MS,
            retry_backoff_ms=RETRY_MS,
            metadata_max_age_ms=METADATA_MS,
            graceful_timeout=1,
            logger=None,
            apply_types=False,
            parser=_parse_without_headers,
            decoder=_leave_as_bytes,
        )
        self._subscribers = []
        self._groupless = []
        for topic, receiver, options, is_wanted, rest_seconds in subscriptions:
            whole = () if "partitions" in options else (topic,)
            subscriber = self._broker.subscriber(*whole, batch=True, **options)
            subscriber.get_msg = Poller(is_wanted, rest_seconds).next_batch
            subscriber(_as_function(receiver))
            self._subscribers.append(subscriber)
            if "group_id" not in options:
                self._groupless.append(subscriber)

    async def open(self, topics: Collection[str]) -> None:
        await self._producer.start()
        # Not `add_topic`, which takes the answer to a request that was already on its way.
        await self._producer.client.set_topics(topics)
        await self._broker.start()
        for consumer in self._consumers():
            aiokafka_mends.fetch_only_when_drained(consumer)
        await self._find_ends()

    async def close(self) -> None:
        """Leaves the groups if Kafka answers, so that others take over at once."""
        clients = [self._producer, *self._consumers()]
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(_STOP_SECONDS):
                    stops = (subscriber.stop() for subscriber in self._subscribers)
                    await asyncio.gather(*stops, return_exceptions=True)
        finally:
            await asyncio.gather(*map(aiokafka_mends.abandon, clients))

    async def problem(self, topics: Collection[str]) -> str | None:
        client = self._producer.client
        if any(map(aiokafka_mends.has_died, [self._producer, *self._consumers()])):
            return "its client has stopped"
        if not await client.force_metadata_update():
            return "no broker answers"
        if missing := [one for one in topics if not client.cluster.partitions_for_topic(one)]:
            return f"it has no topic {missing[0]} for us"
        return None

    async def send(self, topic: str, records: list[bytes], partition: int | None = None) -> None:
        """One batch at a time, as a later one must never pass an earlier one that failed."""
        for part in _batches(records):
            batch = self._producer.create_batch()
            for record in part:
                if batch.append(key=None, value=record, timestamp=None) is None:
                    raise KafkaError("a record does not fit in a batch")
            try:
                async with asyncio.timeout(_SEND_SECONDS):
                    await (await self._producer.send_batch(batch, topic, partition=partition))
            # It asserts that the partition exists.
            except (TimeoutError, AssertionError) as error:
                raise KafkaTimeoutError(f"{topic} takes no records") from error

    async def last_records(
        self, topic: str, partitions: Collection[int]
    ) -> dict[int, bytes | None]:
        return await kafka_topics.last_records(self._access, topic, partitions)

    async def _find_ends(self) -> None:
        """A reader with no group hears nothing until it has found its partitions' ends."""
        # A partition that has no leader must not keep the others from being used.
        with suppress(TimeoutError):
            async with asyncio.timeout(_FIND_END_SECONDS):
                for reader in (one.consumer for one in self._groupless if one.consumer):
                    for partition in reader.assignment():
                        await reader.position(partition)

    def _consumers(self) -> list[AIOKafkaConsumer]:
        return [one.consumer for one in self._subscribers if one.consumer]


def _batches(records: list[bytes]) -> Iterator[list[bytes]]:
    batch: list[bytes] = []
    size = 0
    for record in records:
        if batch and size + len(record) > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
        batch.append(record)
        size += len(record) + _RECORD_OVERHEAD_BYTES
    yield batch


def _as_function(receiver: Receiver) -> Receiver:
    async def receive(records: list[bytes]) -> None:
        await receiver(records)

    return receive


async def _parse_without_headers(records: Any, parse: Callable[[Any], Awaitable[Any]]) -> Any:
    """A null or binary header breaks FastStream's parser, which then skips the whole batch."""
    return await parse(tuple(dataclasses.replace(record, headers=()) for record in records))


async def _leave_as_bytes(message: Any) -> Any:
    return message.body
