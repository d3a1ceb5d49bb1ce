"""Making topics, looking at their ends, and emptying them."""

import asyncio
from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Final

from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.admin import AIOKafkaAdminClient, NewPartitions, NewTopic, RecordsToDelete
from aiokafka.errors import (
    KafkaError,
    TopicAlreadyExistsError,
    TopicAuthorizationFailedError,
    for_code,
)

from pisti_platform.bus.aiokafka_mends import abandon
from pisti_platform.bus.kafka_access import KafkaAccess
from pisti_platform.bus.mailboxes import MAILBOXES
from pisti_platform.ids import SHARDS

# The number of partitions, and the topic's settings.
Shape = tuple[int, dict[str, str]]

# Consumers track their own positions, so an event that Kafka forgot would be lost to a slow one.
EVENT_TOPIC: Final[Shape] = (SHARDS, {"retention.ms": "-1"})
_BRIEF: Final = {"retention.ms": "60000", "segment.ms": "600000"}
SIGNAL_TOPIC: Final[Shape] = (4, _BRIEF)
MAILBOX_TOPIC: Final[Shape] = (len(MAILBOXES), _BRIEF)
# Signals that the replicas of a group share out. It can have as many replicas as partitions.
WORK_TOPIC: Final[Shape] = (32, _BRIEF)

_LOOK_SECONDS: Final = 3
_TO_THE_END: Final = RecordsToDelete(before_offset=-1)


async def create(access: KafkaAccess, shapes: Mapping[str, Shape]) -> None:
    """A topic that the broker made by itself would have one partition."""
    async with _admin(access) as admin:
        replicas = min(3, len((await admin.describe_cluster())["brokers"]))
        # Where an operator has made the topics, we may have no right to.
        existing = await admin.list_topics()
        topics = [
            NewTopic(name, partitions, replicas, topic_configs=config)
            for name, (partitions, config) in shapes.items()
            if name not in existing
        ]
        await _widen(admin, [name for name in existing if shapes.get(name) == WORK_TOPIC])
        if not topics:
            return
        for topic, code, *_ in (await admin.create_topics(topics)).topic_errors:
            if code not in (0, TopicAlreadyExistsError.errno):
                raise for_code(code)(topic)


async def _widen(admin: AIOKafkaAdminClient, names: list[str]) -> None:
    """Earlier releases made them narrower. They work as they are, so we may lack the right."""
    wanted = WORK_TOPIC[0]
    for topic in await admin.describe_topics(names) if names else ():
        if len(topic["partitions"]) < wanted:
            with suppress(KafkaError):
                await admin.create_partitions({topic["topic"]: NewPartitions(wanted)})


async def empty(access: KafkaAccess, topics: Collection[str]) -> None:
    """Deletes the records and keeps the topics, which may be an operator's to make."""
    async with _admin(access) as admin:
        described = await admin.describe_topics(list(topics))
        for topic in described:
            if topic["error_code"] == TopicAuthorizationFailedError.errno:
                raise TopicAuthorizationFailedError(topic["topic"])
        partitions = [
            TopicPartition(topic["topic"], one["partition"])
            for topic in described
            for one in topic["partitions"]
        ]
        if partitions:
            await admin.delete_records(dict.fromkeys(partitions, _TO_THE_END))


async def last_records(
    access: KafkaAccess, topic: str, numbers: Collection[int]
) -> dict[int, bytes | None]:
    """None for an empty partition, and b"" if we may not read it. A silent one is left out."""
    found: dict[int, bytes | None] = {}
    consumer = AIOKafkaConsumer(**access.client_options, fetch_max_wait_ms=50)

    async def look(partition: TopicPartition) -> None:
        first = (await consumer.beginning_offsets([partition]))[partition]
        end = (await consumer.end_offsets([partition]))[partition]
        if first == end:
            found[partition.partition] = None
            return
        consumer.seek(partition, end - 1)
        consumer.resume(partition)
        try:
            found[partition.partition] = (await consumer.getone(partition)).value or b""
        except TopicAuthorizationFailedError:
            found[partition.partition] = b""
        consumer.pause(partition)

    partitions = [TopicPartition(topic, number) for number in numbers]
    try:
        with suppress(KafkaError, OSError, TimeoutError):
            await consumer.start()
            consumer.assign(partitions)
            consumer.pause(*partitions)
            async with asyncio.timeout(_LOOK_SECONDS):
                await asyncio.gather(*map(look, partitions), return_exceptions=True)
    finally:
        await abandon(consumer)
    return found


@asynccontextmanager
async def _admin(access: KafkaAccess) -> AsyncIterator[AIOKafkaAdminClient]:
    admin = AIOKafkaAdminClient(**access.client_options)
    try:
        await admin.start()
        yield admin
    finally:
        await admin.close()
