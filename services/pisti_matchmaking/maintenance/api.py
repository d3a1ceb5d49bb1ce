"""MaintenanceService."""

from collections.abc import Callable

from pisti_contracts import maintenance_pb2 as pb
from pisti_matchmaking.maintenance import store, switching
from pisti_matchmaking.moment import Moment
from pisti_platform.storage.database import Database


class MaintenanceApi:
    def __init__(self, database: Database, now: Callable[[], Moment]) -> None:
        self._database = database
        self._now = now

    async def get_maintenance(self, request: pb.GetMaintenanceRequest) -> pb.GetMaintenanceResponse:
        return pb.GetMaintenanceResponse(maintenance=await self._database.read(store.current))

    async def begin_maintenance(
        self, request: pb.BeginMaintenanceRequest
    ) -> pb.BeginMaintenanceResponse:
        await self._database.write(switching.begin, self._now(), request)
        return pb.BeginMaintenanceResponse(status=await self._database.read(switching.status))

    async def end_maintenance(self, request: pb.EndMaintenanceRequest) -> pb.EndMaintenanceResponse:
        await self._database.write(switching.end, self._now())
        return pb.EndMaintenanceResponse(status=await self._database.read(switching.status))

    async def get_maintenance_status(
        self, request: pb.GetMaintenanceStatusRequest
    ) -> pb.GetMaintenanceStatusResponse:
        return pb.GetMaintenanceStatusResponse(status=await self._database.read(switching.status))
