"""Reads what the services have published, from their outboxes, as one stream."""

import heapq
from collections.abc import AsyncIterator, Collection, Mapping
from typing import Any, Final

import orjson
from google.protobuf.message import Message

from pisti_contracts.events import EVENTS
from pisti_contracts.platform_pb2 import Envelope
from pisti_contracts.topics import JSON_FIELDS
from pisti_platform.messages import message_json
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Database
from pisti_platform.topics import topic_of

EVENTS_BY_TYPE: Final = {str(event.DESCRIPTOR.full_name): event for event in EVENTS}


class Feed:
    def __init__(
        self, databases: Mapping[str, Database], events: Collection[type[Message]]
    ) -> None:
        self._databases = databases
        self._types = {event.DESCRIPTOR.full_name for event in events}
        self._passed = {
            (topic.source, shard): 0 for topic in map(topic_of, events) for shard in topic.shards
        }

    async def news(self) -> AsyncIterator[Envelope]:
        """What it has not given yet, up to now: oldest first, and in order within each shard."""
        waiting: list[tuple[int, str, int, Envelope, AsyncIterator[Envelope]]] = []

        async def queue_next(shard: AsyncIterator[Envelope]) -> None:
            if (one := await anext(shard, None)) is not None:
                heapq.heappush(waiting, (one.at_ms, one.source, one.shard, one, shard))

        for source in sorted({source for source, _ in self._passed}):
            for shard, head in (await outbox.heads_of(self._databases[source])).items():
                if head > self._passed.get((source, shard), head):
                    await queue_next(self._read_shard(source, shard, head))
        while waiting:
            *_, envelope, rest = heapq.heappop(waiting)
            self._passed[envelope.source, envelope.shard] = envelope.position
            if envelope.type in self._types:
                yield envelope
            await queue_next(rest)

    async def _read_shard(self, source: str, shard: int, head: int) -> AsyncIterator[Envelope]:
        database = self._databases[source].part_of(shard)
        while (passed := self._passed[source, shard]) < head:
            batch = await database.read(outbox.read_after, source, {shard: passed}, [shard])
            if not batch:
                return
            for envelope in batch:
                yield envelope


def event_json(envelope: Envelope) -> dict[str, Any]:
    event = EVENTS_BY_TYPE[envelope.type].FromString(envelope.payload)
    shown = message_json(event)
    for field in event.DESCRIPTOR.fields:
        if field.full_name in JSON_FIELDS:
            shown[field.name] = orjson.loads(shown[field.name] or "null")
    return {
        "source": envelope.source,
        "type": envelope.type,
        "key": envelope.key,
        "at_ms": envelope.at_ms,
        "event": shown,
    }
