"""Reads a service's data beside the events behind it, also while the services run.

A service's own checks are `audit(inspection)` in its module `audit`. They first take a snapshot of
their own database, cursors included, and only then read what others published up to those cursors.
So an event that is still on its way is no fault.
"""

from collections.abc import AsyncIterator, Callable, Mapping
from typing import TypeVar

from google.protobuf.message import Message

from pisti_contracts.platform_pb2 import Envelope
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Database, Transaction
from pisti_platform.topics import source_of, topic_of

M = TypeVar("M", bound=Message)
T = TypeVar("T")


class Heard:
    """The events that a service had handled when a snapshot was taken, and those it had emitted."""

    def __init__(
        self, everyone: Mapping[str, Database], positions: Mapping[str, outbox.Positions]
    ) -> None:
        self._everyone = everyone
        self._positions = positions

    async def events(self, event: type[M]) -> AsyncIterator[M]:
        if self._positions[source_of(event)]:
            async for one, is_heard in self.among_published(event):
                if is_heard:
                    yield one

    async def among_published(self, event: type[M]) -> AsyncIterator[tuple[M, bool]]:
        """Every event of the type, and whether it had been heard."""
        passed = self._positions[source_of(event)]
        async for envelope in _envelopes(self._everyone, event):
            is_heard = envelope.position <= passed.get(envelope.shard, 0)
            yield event.FromString(envelope.payload), is_heard


class Inspection:
    def __init__(self, database: Database, everyone: Mapping[str, Database]) -> None:
        self.database = database
        self._everyone = everyone

    async def snapshot(
        self, read: Callable[[Transaction], T], consumer: str | None = None
    ) -> tuple[T, Heard]:
        """What `read` finds, and the events that led to it. Name any but the main consumer."""
        own = self.database.service
        reader = consumer or own

        def read_with_cursors(transaction: Transaction) -> tuple[T, Heard]:
            cursors = {one: outbox.read_cursors(transaction, reader, one) for one in self._everyone}
            positions = cursors | {own: outbox.heads(transaction)}
            return read(transaction), Heard(self._everyone, positions)

        return await self.database.read(read_with_cursors)

    async def published(self, event: type[M]) -> AsyncIterator[M]:
        """Every event of one type, from its service's outbox."""
        async for envelope in _envelopes(self._everyone, event):
            yield event.FromString(envelope.payload)


async def _envelopes(
    everyone: Mapping[str, Database], event: type[Message]
) -> AsyncIterator[Envelope]:
    topic = topic_of(event)
    database = everyone[topic.source]
    after: outbox.Positions = {}
    while batch := await database.read(outbox.read_after, topic.source, after, topic.shards):
        after |= outbox.last_positions(batch)
        for envelope in batch:
            if envelope.type == event.DESCRIPTOR.full_name:
                yield envelope
