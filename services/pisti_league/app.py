"""Wires the league service."""

from collections.abc import Callable
from typing import Final

from pisti_contracts.interfaces import (
    AccountsService,
    CareerService,
    FriendsService,
    InviteeAdminService,
    InviteeService,
    LeagueNightService,
    LeagueService,
    ProtectionService,
    RoundRobinService,
    TournamentService,
)
from pisti_contracts.maintenance_pb2 import MaintenanceChanged
from pisti_league import consumers
from pisti_league.careers.api import CareerApi
from pisti_league.invitees.api import InviteeApi
from pisti_league.journal import recording
from pisti_league.moment import Moment
from pisti_league.nights.api import LeagueNightApi
from pisti_league.nights.titles import Titles
from pisti_league.settings import LeagueSettings
from pisti_league.standings.api import LeagueApi
from pisti_league.tournaments import maintenance
from pisti_league.tournaments.alarm import Alarm
from pisti_league.tournaments.api import TournamentApi
from pisti_league.tournaments.director import Director
from pisti_league.tournaments.eligibility import Eligibility
from pisti_league.tournaments.round_robin_api import RoundRobinApi
from pisti_league.uptime import Uptime
from pisti_league.weekly import store as weekly_store
from pisti_moderation.settings import ModerationSettings
from pisti_platform.bus.consumer import Consumer, outlast_outages
from pisti_platform.runtime import Runtime
from pisti_platform.storage.database import Database

_TICK_MS: Final = 5000


async def start(runtime: Runtime) -> None:
    settings = runtime.settings(LeagueSettings)
    database = await runtime.database("league")
    uptime = Uptime(runtime.clock)

    def now() -> Moment:
        return Moment(runtime.clock.now_ms(), uptime.since_ms(), settings)

    director = Director(database, now)

    async def prepare() -> None:
        if not await database.read(weekly_store.open_week):
            await database.write(recording.turn_week, now())
        await director.withdraw_unscheduled()
        await director.announce()

    async def beat() -> None:
        await database.read(weekly_store.open_week)
        uptime.beat()

    # Looks before it writes, so that an idle service takes no lock and syncs no disk.
    async def turn_weeks() -> None:
        while await database.read(recording.week_due, now()):
            await database.write(recording.turn_week, now())

    await outlast_outages(runtime.clock, prepare)
    runtime.serve(LeagueService, LeagueApi(database))
    runtime.serve(CareerService, CareerApi(database))
    _serve_tournaments(runtime, database, now, director)
    runtime.serve(RoundRobinService, RoundRobinApi(database, now))
    runtime.bus.consume(consumers.main(database, runtime.clock, now))
    bans = Consumer(consumers.BANS, database, runtime.clock)
    consumers.subscribe_to_bans(bans, now)
    runtime.bus.consume(bans)
    pauses = Consumer(maintenance.CONSUMER, database, runtime.clock)
    pauses.on(MaintenanceChanged, maintenance.changed)
    runtime.bus.consume(pauses)
    blocks = Consumer(consumers.BLOCKS, database, runtime.clock)
    consumers.subscribe_to_blocks(blocks, now)
    runtime.bus.consume(blocks)
    runtime.every(_TICK_MS, beat)
    runtime.every(_TICK_MS, turn_weeks)
    alarm = Alarm(runtime.clock, director, within_ms=_TICK_MS)
    runtime.on_stop(alarm.stop)
    runtime.every(_TICK_MS, alarm.tick)


def _serve_tournaments(
    runtime: Runtime, database: Database, now: Callable[[], Moment], director: Director
) -> None:
    random = runtime.random
    eligibility = Eligibility(runtime.client(AccountsService), runtime.client(ProtectionService))
    runtime.serve(TournamentService, TournamentApi(database, eligibility, now, random))
    invitees = InviteeApi(database, runtime.client(FriendsService), eligibility, now, random)
    runtime.serve(InviteeService, invitees)
    runtime.serve(InviteeAdminService, invitees)
    titles = Titles(runtime.settings(ModerationSettings).added_words())
    nights = LeagueNightApi(database, eligibility, invitees, titles, director.tick, now, random)
    runtime.serve(LeagueNightService, nights)
