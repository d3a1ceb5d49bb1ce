"""Wires the table service."""

from functools import partial
from typing import Final

from pisti_contracts.bots_pb2 import BotPlay
from pisti_contracts.interfaces import MatchLogService
from pisti_contracts.signals import BOT_PLAYS
from pisti_platform.bus.consumer import Consumer
from pisti_platform.runtime import Runtime
from pisti_platform.tasks import Tasks
from pisti_table import consumers
from pisti_table.hosting.host import Host
from pisti_table.hosting.uptime import CHECK_EVERY_MS
from pisti_table.log.api import MatchLogApi
from pisti_table.play.api import TableApi
from pisti_table.settings import TableSettings
from pisti_table_link.interface import TableReplica, Tables

# Play stands still for so long when a primary goes silent, even if its standby has taken over.
_DATABASE_WAIT_SECONDS: Final = 4


async def start(runtime: Runtime) -> None:
    settings = runtime.settings(TableSettings)
    database = await runtime.database("table")
    database.limit_waits(_DATABASE_WAIT_SECONDS)
    host = Host(runtime, database, settings)
    runtime.serve(TableReplica, TableApi(host, database))
    runtime.serve(MatchLogService, MatchLogApi(database))

    consumer = Consumer("table", database, runtime.clock)
    consumers.subscribe(consumer, runtime.client(Tables))
    runtime.bus.consume(consumer)
    runtime.bus.listen(BOT_PLAYS, BotPlay, host.hear_bot, group=None)

    runtime.every(CHECK_EVERY_MS, host.check_time)
    runtime.on_stop(host.close)
    if address := runtime.address:
        sharing = Tasks()
        sharing.keep_running("leases", partial(host.leases.share, address))
        runtime.health.add(host.leases.problem, is_vital=False)

        async def give_up_shards() -> None:
            await sharing.cancel()
            await host.leases.give_up(address)

        runtime.on_stop(give_up_shards)
    else:
        await host.leases.take_all()
