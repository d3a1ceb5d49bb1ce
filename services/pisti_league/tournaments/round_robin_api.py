"""RoundRobinService: the gRPC calls for a round robin's cross table and for absences."""

from collections.abc import Callable

from pisti_contracts import round_robins_pb2 as pb
from pisti_league.moment import Moment
from pisti_league.standings.api import checked
from pisti_league.tournaments import absences, cross_table
from pisti_platform.storage.database import Database


class RoundRobinApi:
    def __init__(self, database: Database, now: Callable[[], Moment]) -> None:
        self._database = database
        self._now = now

    async def get_cross_table(self, request: pb.GetCrossTableRequest) -> pb.GetCrossTableResponse:
        if request.account_id:
            checked(request.account_id)
        return await self._database.read(cross_table.read, self._now().now_ms, request)

    async def announce_absence(
        self, request: pb.AnnounceAbsenceRequest
    ) -> pb.AnnounceAbsenceResponse:
        entry = request.tournament_id, checked(request.account_id)
        await self._database.write(absences.announce, self._now(), *entry, request.round)
        return pb.AnnounceAbsenceResponse()
