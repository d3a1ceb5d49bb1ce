"""A service's data beside everybody's events, for audits and rebuilds, also while the services run.

A service's own checks are `audit(inspection)` in its module `audit`. See `auditing/scopes.py`.
"""

from collections.abc import AsyncIterator, Mapping
from contextlib import AbstractContextManager, closing, nullcontext
from typing import TypeVar

from google.protobuf.message import Message

from pisti_contracts.platform_pb2 import Envelope
from pisti_platform.auditing.workspace import Workspace
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Database
from pisti_platform.topics import topic_of

M = TypeVar("M", bound=Message)


class Inspection:
    def __init__(
        self,
        database: Database,
        everyone: Mapping[str, Database],
        workspace: Workspace | None = None,
    ) -> None:
        self.database = database
        self._everyone = everyone
        self._workspace = workspace

    def workspace(self) -> AbstractContextManager[Workspace]:
        """The audit's, or else a new one, with which everything is read afresh."""
        if self._workspace:
            return nullcontext(self._workspace)
        return closing(Workspace(self._everyone))

    async def heads(self, source: str) -> outbox.Positions:
        return await outbox.heads_of(self._everyone[source])

    async def published(self, event: type[M]) -> AsyncIterator[M]:
        """Every event of one type, from its service's outbox."""
        async for envelope in _envelopes(self._everyone, event):
            yield event.FromString(envelope.payload)


async def _envelopes(
    everyone: Mapping[str, Database], event: type[Message]
) -> AsyncIterator[Envelope]:
    topic = topic_of(event)
    for part in everyone[topic.source].parts:
        after: outbox.Positions = {}
        while batch := await part.read(outbox.read_after, topic.source, after, topic.shards):
            after |= outbox.last_positions(batch)
            for envelope in batch:
                if envelope.type == event.DESCRIPTOR.full_name:
                    yield envelope
