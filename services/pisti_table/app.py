"""Wires the table service."""

from functools import partial
from typing import Final

from pisti_contracts.bots_pb2 import BotPlay
from pisti_contracts.interfaces import MatchLogService
from pisti_contracts.signals import BOT_PLAYS
from pisti_platform.runtime import Runtime
from pisti_platform.storage.database import Database
from pisti_platform.tasks import Tasks
from pisti_table.consumers import consumers
from pisti_table.hosting.host import Host
from pisti_table.hosting.uptime import CHECK_EVERY_MS
from pisti_table.log import tail
from pisti_table.log.api import MatchLogApi
from pisti_table.log.late_seals import LateSeals
from pisti_table.log.sealer import Sealer
from pisti_table.log.upkeep import Upkeep
from pisti_table.orders.runner import OrderRunner
from pisti_table.play import expiry
from pisti_table.play.api import TableApi
from pisti_table.settings import TableSettings
from pisti_table_link.interface import TableReplica

# Play stands still for so long when a primary goes silent, even if its standby has taken over.
_DATABASE_WAIT_SECONDS: Final = 4
# How often a replica looks for orders that another has stored.
_ORDERS_MS: Final = 1000
# One process hears of its orders at once, and looks only for those to be tried again.
_ORDERS_ALONE_MS: Final = 5000


async def start(runtime: Runtime) -> None:
    settings = runtime.settings(TableSettings)
    database = await runtime.database("table")
    database.limit_waits(_DATABASE_WAIT_SECONDS)
    host = Host(runtime, database, settings)
    runtime.serve(TableReplica, TableApi(host, database))
    runtime.serve(MatchLogService, MatchLogApi(database))

    orders = OrderRunner(host, database, runtime.clock, runtime.tasks)
    for consumer in consumers(database, runtime.clock, orders.hurry):
        runtime.bus.consume(consumer)
    runtime.bus.listen_at_mailbox(BOT_PLAYS, BotPlay, host.hear_bot)

    runtime.every(CHECK_EVERY_MS, host.check_time)
    runtime.every(_ORDERS_MS if runtime.address else _ORDERS_ALONE_MS, orders.carry_out_orders)

    async def end_expired_practices() -> None:
        for part in database.parts:
            await expiry.end_expired_practices(host, part, runtime.clock)

    runtime.every(expiry.CHECK_EVERY_MS, end_expired_practices)
    for part in database.parts:
        _look_after_logs(runtime, part)
    runtime.on_stop(host.close)
    if address := runtime.address:
        sharing = Tasks()
        sharing.keep_running("leases", partial(host.leases.share, address))
        runtime.health.add(host.leases.problem, is_vital=False)

        async def give_up_leases() -> None:
            await sharing.cancel()
            await host.leases.give_up(address)

        runtime.on_stop(give_up_leases)
    else:
        await database.write(tail.fit_marks)
        await host.leases.take_all()
        orders.hurry()


def _look_after_logs(runtime: Runtime, database: Database) -> None:
    sealer = Sealer(database, runtime.clock)
    database.on_emit(sealer.hear)
    upkeep = Upkeep(database, sealer, runtime.clock, runtime.random)
    runtime.tasks.keep_running("seal", sealer.keep_sealing)
    runtime.tasks.keep_running("seal_late", LateSeals(database, sealer, runtime.clock).keep_sealing)
    runtime.tasks.keep_running("seal_old_logs", upkeep.keep_sealing_old_logs)
    runtime.tasks.keep_running("tidy_logs", upkeep.keep_tidy)
    if not runtime.address:  # So that a data folder at rest holds nothing twice.
        runtime.on_stop(upkeep.tidy)
    runtime.on_stop(sealer.finish)
