"""Wires the integrity service."""

from typing import Final

from pisti_contracts import interfaces
from pisti_contracts.wallet_pb2 import RefundAnswered
from pisti_integrity import consumers
from pisti_integrity.cases import remedies
from pisti_integrity.cases.api import CaseApi
from pisti_integrity.cases.logs import Logs
from pisti_integrity.cases.refunds import Refunds
from pisti_integrity.cases.sources import Sources
from pisti_integrity.collusion import examiner
from pisti_integrity.disputes.api import DisputeApi
from pisti_integrity.figures.api import FiguresApi
from pisti_integrity.flags.api import FlagApi
from pisti_integrity.players import Players
from pisti_integrity.second_factor.api import SecondFactorApi
from pisti_integrity.settings import IntegritySettings
from pisti_integrity.staff import trail_events
from pisti_integrity.staff.api import StaffApi
from pisti_integrity.staff.forwarded_calls import Relay
from pisti_integrity.staff.staff_auth import StaffAuth
from pisti_integrity.staff.trail_search import TrailSearch
from pisti_integrity.support import erasure
from pisti_integrity.support.api import SupportApi
from pisti_platform.passwords import Passwords
from pisti_platform.runtime import Runtime
from pisti_platform.site_settings import SiteSettings

_BACKLOG_MS: Final = 5000


async def start(runtime: Runtime) -> None:
    settings = runtime.settings(IntegritySettings)
    database = await runtime.database("integrity")
    auth = StaffAuth(database, runtime.clock)
    passwords = Passwords()
    runtime.on_stop(passwords.close)
    wait_seconds = settings.case_wait_seconds
    players = Players(runtime, wait_seconds)
    relay = Relay(runtime, auth, players)
    logs = Logs(database, runtime.client(interfaces.MatchLogService), runtime.clock)
    sources = Sources(runtime, logs, players, wait_seconds)
    refunds = Refunds(database, runtime.clock, wait_seconds)

    search = TrailSearch(runtime, database, players)
    runtime.serve(
        interfaces.StaffService,
        StaffApi(auth, relay, search, passwords, settings.staff_session_hours),
    )
    site_name = runtime.settings(SiteSettings).site_name
    runtime.serve(interfaces.SecondFactorService, SecondFactorApi(auth, passwords, site_name))
    runtime.serve(
        interfaces.DisputeService,
        DisputeApi(auth, logs, players, settings.open_disputes_per_player),
    )
    runtime.serve(
        interfaces.SupportService, SupportApi(auth, players, settings.open_support_requests)
    )
    runtime.serve(interfaces.CaseService, CaseApi(auth, sources, refunds))
    runtime.serve(interfaces.FlagService, FlagApi(auth, players))
    runtime.serve(interfaces.FiguresService, FiguresApi(auth))

    examiner.start(runtime, database)

    runtime.bus.consume(consumers.main(database, runtime.clock))
    runtime.bus.consume(erasure.consumer(database, runtime.clock))
    runtime.bus.consume(consumers.for_figures(database, runtime.clock))
    runtime.bus.observe(RefundAnswered, refunds.hear)

    async def publish_backlog() -> None:
        await remedies.order_backlog(database)
        await trail_events.publish_backlog(database)

    runtime.every(_BACKLOG_MS, publish_backlog)
