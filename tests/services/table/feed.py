"""What the table service has published, and events for it to hear."""

from sqlalchemy import select

from pisti_contracts import table_pb2 as pb
from pisti_platform.storage.schema import outbox


async def published(system, *kinds):
    """The events of these kinds, or of all. Those of one table and topic are in order."""
    query = select(outbox.c.type, outbox.c.payload).order_by(outbox.c.shard, outbox.c.position)
    rows = await system.databases["table"].read(lambda t: t.execute(query).all())
    events = [getattr(pb, name.rpartition(".")[2]).FromString(payload) for name, payload in rows]
    return [event for event in events if not kinds or isinstance(event, kinds)]
