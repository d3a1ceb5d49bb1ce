"""Whether the system has got over its faults: every event handled, and every shard owned."""

import asyncio
from typing import NamedTuple

from structlog.testing import capture_logs

from pisti_platform.refusals import Unavailable
from pisti_platform.storage import outbox
from pisti_platform.topics import Topic
from pisti_table.hosting import lease_store
from pisti_table_link.leases import LEASES
from tests.support.system import System

_POLL_SECONDS = 0.1


class Reader(NamedTuple):
    """A consumer or a relay of a topic. It keeps its place in `service`."""

    service: str
    name: str
    topic: Topic


def readers_of(consumers):
    return sorted(
        {
            Reader(consumer.database.service, consumer.name, topic)
            for consumer in consumers
            for topic in consumer.topics
        }
    )


async def every_consumer(folder):
    """Asks the services themselves, as a consumer that never read anything has no cursor."""
    system = System(folder)
    with capture_logs():
        await system.start()
        readers = readers_of(system.runtime.bus.consumers)
        await system.close()
        await system.stop()
    return readers


async def what_stays_behind(databases, readers, seconds):
    """Waits until the readers have passed what the outboxes hold now. Gives what has not."""
    loop, heads = asyncio.get_running_loop(), None
    deadline = loop.time() + seconds
    while True:
        try:
            heads = heads or {name: await outbox.heads_of(one) for name, one in databases.items()}
            behind = await _behind(databases, readers, heads)
        except Unavailable as outage:
            behind = [outage.detail]
        if not behind or loop.time() > deadline:
            return behind
        await asyncio.sleep(_POLL_SECONDS)


async def _behind(databases, readers, heads):
    behind = []
    for service, name, topic in readers:
        passed = await databases[service].read(outbox.read_cursors, name, topic.source)
        ends = heads[topic.source]
        if left := sum(max(0, ends.get(at, 0) - passed.get(at, 0)) for at in topic.shards):
            behind.append(f"{name} has not passed {left} events of {topic.name}")
    owners = [await part.read(lease_store.owners) for part in databases["table"].parts]
    if (owned := sum(map(len, owners))) < LEASES:
        behind.append(f"only {owned} of {LEASES} leases have an owner")
    return behind
