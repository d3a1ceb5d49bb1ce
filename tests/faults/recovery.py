"""Whether the system has got over its faults: every event handled, and every shard owned."""

import asyncio
from typing import NamedTuple

from pisti_platform.ids import SHARDS
from pisti_platform.refusals import Unavailable
from pisti_platform.storage import outbox
from pisti_table.hosting import leases

_POLL_SECONDS = 0.5


class Reader(NamedTuple):
    """A consumer or a relay of the outbox of `source`. It keeps its place in `service`."""

    service: str
    name: str
    source: str


def readers_of(consumers):
    return sorted(
        {
            Reader(consumer.database.service, consumer.name, source)
            for consumer in consumers
            for source in consumer.sources
        }
    )


async def what_stays_behind(databases, readers, seconds):
    """Waits until the readers have passed what the outboxes hold now. Gives what has not."""
    loop, heads = asyncio.get_running_loop(), None
    deadline = loop.time() + seconds
    while True:
        try:
            heads = heads or {name: await one.read(outbox.heads) for name, one in databases.items()}
            behind = await _behind(databases, readers, heads)
        except Unavailable as outage:
            behind = [outage.detail]
        if not behind or loop.time() > deadline:
            return behind
        await asyncio.sleep(_POLL_SECONDS)


async def _behind(databases, readers, heads):
    behind = []
    for service, name, source in readers:
        passed = await databases[service].read(outbox.read_cursors, name, source)
        if left := sum(max(0, head - passed.get(at, 0)) for at, head in heads[source].items()):
            behind.append(f"{name} has not passed {left} events of {source}")
    if (owned := len(await databases["table"].read(leases.owners))) < SHARDS:
        behind.append(f"only {owned} of {SHARDS} shards have an owner")
    return behind
