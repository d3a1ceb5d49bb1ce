"""CareerService: the gRPC call for what a profile shows of a player's play."""

from pisti_contracts import careers_pb2 as pb
from pisti_league.careers import store
from pisti_league.standings.api import checked
from pisti_platform.storage.database import Database


class CareerApi:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get_career(self, request: pb.GetCareerRequest) -> pb.GetCareerResponse:
        account_id, viewer_id = checked(request.account_id), checked(request.viewer_id)
        profile = await self._database.read(store.career, account_id, viewer_id)
        return pb.GetCareerResponse(profile=profile)
