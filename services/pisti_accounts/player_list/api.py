"""PlayerListService: the gRPC call with which staff list accounts."""

from pisti_accounts.player_list import store
from pisti_contracts import player_list_pb2 as pb
from pisti_platform.clock import Clock
from pisti_platform.storage.database import Database


class PlayerListApi:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def list_players(self, request: pb.ListPlayersRequest) -> pb.ListPlayersResponse:
        return await self._database.read(store.listed, request, self._clock.now_ms())
