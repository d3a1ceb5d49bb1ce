"""What the table service has published, and events for it to hear."""

from sqlalchemy import select

from pisti_contracts import table_pb2 as pb
from pisti_contracts.packing import unpacked
from pisti_platform.ids import new_id
from pisti_platform.storage.schema import outbox
from pisti_platform.topics import source_of
from pisti_wiring.audit import faults_of


async def published(system, *kinds):
    """The events of these kinds, or of all. Those of one table and topic are in order."""
    query = select(outbox.c.type, outbox.c.payload).order_by(outbox.c.shard, outbox.c.position)
    rows = await system.databases["table"].read(lambda t: t.execute(query).all())
    events = [
        getattr(pb, name.rpartition(".")[2]).FromString(unpacked(payload)) for name, payload in rows
    ]
    return [event for event in events if not kinds or isinstance(event, kinds)]


def spec_for(system, *players):
    """Of a table that matchmaking does not know. None is a bot, and one joins a lone player."""
    now_ms = system.clock.now_ms()
    table_id = new_id(now_ms, system.random)
    for player in filter(None, players):
        player.table_id = table_id
    seats = [pb.SeatSpec(account_id=player and player.account_id) for player in players]
    return pb.TableSpec(
        table_id=table_id,
        mode=pb.MODE_QUICK,
        rules="classic",
        target=101,
        seats=seats + [pb.SeatSpec()] * (len(seats) % 2),
        bot_level="easy",
        formed_at_ms=now_ms,
        open_by_ms=now_ms + 60_000,
    )


async def emit(system, *events):
    """In one transaction, so they must have one publisher."""

    def emit_all(transaction):
        for event in events:
            transaction.emit(getattr(event, "spec", event).table_id, event)

    await system.databases[source_of(type(events[0]))].write(emit_all)


async def tell(system, *events):
    for event in events:
        await emit(system, event)
    await system.settle()


async def table_faults(system):
    return [fault async for fault in faults_of("table", system.databases)]
