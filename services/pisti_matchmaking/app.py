"""Wires the matchmaking service."""

from typing import Final

from pisti_contracts.interfaces import (
    ChallengeService,
    FriendsService,
    LobbyService,
    MaintenanceService,
    MatchmakingService,
    ProtectionService,
    WalletService,
)
from pisti_matchmaking import consumers
from pisti_matchmaking.challenges.api import ChallengeApi
from pisti_matchmaking.formation import abandoned_practice
from pisti_matchmaking.formation.api import FormationApi
from pisti_matchmaking.formation.seating import Seating
from pisti_matchmaking.lobby.api import LobbyApi
from pisti_matchmaking.lounges.admission import Admission
from pisti_matchmaking.lounges.api import LoungesApi
from pisti_matchmaking.maintenance.api import MaintenanceApi
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.players.api import PresenceApi
from pisti_matchmaking.players.gate import Gate
from pisti_matchmaking.queue.api import QueueApi
from pisti_matchmaking.queue.tickets import REST_MS
from pisti_matchmaking.rooms.api import RoomsApi
from pisti_matchmaking.settings import MatchmakingSettings
from pisti_matchmaking.sweeps import Sweeps
from pisti_matchmaking.watching.api import WatchingApi
from pisti_platform.admission_settings import AdmissionSettings
from pisti_platform.clock_steps import ClockSteps
from pisti_platform.runtime import Runtime
from pisti_table_link.interface import Tables

_PAIR_MS: Final = 500
_ANNOUNCE_MS: Final = 1000
_OVERDUE_MS: Final = 5000
_ATTENDANCE_MS: Final = 60_000
_FORGET_MS: Final = 3_600_000


class MatchmakingApi(QueueApi, RoomsApi, LoungesApi, FormationApi, PresenceApi, WatchingApi):
    """One gRPC service, made of each feature's calls."""


async def start(runtime: Runtime) -> None:
    settings = runtime.settings(MatchmakingSettings)
    database = await runtime.database("matchmaking")

    def now() -> Moment:
        return Moment(runtime.clock.now_ms(), runtime.random, settings)

    admission = Admission(runtime.client(ProtectionService), runtime.client(WalletService))
    seating = Seating(database, runtime.client(Tables), now)
    sweeps = Sweeps(database, admission, now, ClockSteps(runtime.clock))
    gate = Gate(database, runtime.client(ProtectionService), runtime.settings(AdmissionSettings))
    friends = runtime.client(FriendsService)
    api = MatchmakingApi(database, gate, seating, admission, sweeps, friends, now)
    runtime.serve(MatchmakingService, api)
    runtime.serve(ChallengeService, ChallengeApi(database, gate, seating, friends, now))
    runtime.serve(MaintenanceService, MaintenanceApi(database, now))
    runtime.serve(LobbyService, lobby := LobbyApi(runtime, database, now))
    abandoned_practice.end_for_knockouts(database, seating, runtime.tasks)
    for consumer in consumers.both(database, runtime.clock, now):
        runtime.bus.consume(consumer)

    runtime.every(_PAIR_MS, sweeps.pair)
    runtime.every(REST_MS, sweeps.wake_rested)
    runtime.every(_ANNOUNCE_MS, sweeps.announce_due)
    runtime.every(_OVERDUE_MS, sweeps.end_overdue)
    runtime.every(_ATTENDANCE_MS, lobby.forget_lapsed_attendance)
    runtime.every(_FORGET_MS, sweeps.forget_old)
