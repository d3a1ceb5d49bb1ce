"""Checks stored data against itself, also while the services run.

A service's own checks are `audit(inspection)` in its module `audit`. They first take a snapshot of
their own database, cursors included, and only then read what others published up to those cursors.
So an event that is still on its way is no fault.
"""

from collections.abc import AsyncIterator, Mapping
from typing import TypeVar

from google.protobuf.message import Message

from pisti_platform.bus.consumer import source_of
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Database

M = TypeVar("M", bound=Message)


class Inspection:
    def __init__(self, database: Database, everyone: Mapping[str, Database]) -> None:
        self.database = database
        self._everyone = everyone

    async def published(
        self, event: type[M], up_to: Mapping[int, int] | None = None
    ) -> AsyncIterator[M]:
        """Events of one type from their service's outbox: all, or those up to the cursors."""
        source = source_of(event)
        after: outbox.Positions = {}
        while batch := await self._everyone[source].read(outbox.read_after, source, after):
            after |= outbox.last_positions(batch)
            for envelope in batch:
                is_passed = up_to is None or envelope.position <= up_to.get(envelope.shard, 0)
                if is_passed and envelope.type == event.DESCRIPTOR.full_name:
                    yield event.FromString(envelope.payload)
