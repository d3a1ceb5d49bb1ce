"""The lobby: how many people are here, what they wait for, and the rooms that are open to all."""

from pydantic import Field

from pisti_contracts import lobby_pb2 as pb
from pisti_contracts.accounts_pb2 import SessionEnded
from pisti_contracts.interfaces import ProtectionService
from pisti_contracts.maintenance_pb2 import MaintenanceChanged
from pisti_contracts.matchmaking_pb2 import RoomChanged, TicketChanged, WhereaboutsChanged
from pisti_contracts.protection_pb2 import GetProtectionRequest
from pisti_gateway.backend import Backend
from pisti_gateway.http.bodies import Query
from pisti_gateway.http.routing import Access, Call, Routes
from pisti_gateway.lobby.board import OpenRooms
from pisti_platform.admission_settings import members_only
from pisti_platform.bus.interface import Bus

routes = Routes("The lobby")


class OpenRoomsPage(Query):
    cursor: str = Field("", max_length=64, description="A page's `next`.")
    limit: int = Field(20, ge=1, le=100)


@routes.add("GET /v1/lobby", access=Access.PUBLIC, answer=pb.Lobby)
async def get_lobby(call: Call) -> bytes:
    """How many people are online, playing and waiting, and in which queues of Quick Play.

    It names nobody. It is at most 10 s old, or two minutes in the largest crowds.
    """
    return await call.backend.lobby.counts.get()


@routes.add("GET /v1/lobby/rooms", answer=OpenRooms)
async def list_open_rooms(call: Call, query: OpenRoomsPage) -> bytes:
    """The rooms that are open to all, and that the caller can join now.

    Refusals: 403 `guest_account`.
    """
    board = call.backend.lobby
    if board.keeps_guests_apart:
        request = GetProtectionRequest(account_id=call.account_id)
        protection = await call.backend.client(ProtectionService).get_protection(request)
        if protection.full_account_needed:
            raise members_only()
    if dict(query) == dict(OpenRoomsPage()):
        page = await board.rooms.get()
    else:
        page = await board.read_rooms(pb.ListOpenRoomsRequest(**dict(query)))
    return page.shown_to(call.account_id)


def subscribe(bus: Bus, backend: Backend) -> None:
    shown, attendance = backend.lobby_views, backend.lobby.attendance
    bus.observe(WhereaboutsChanged, lambda _: shown.counts.changed())
    bus.observe(TicketChanged, lambda _: shown.counts.changed())
    for event in (RoomChanged, MaintenanceChanged):
        bus.observe(event, lambda _: shown.changed())
    bus.observe(SessionEnded, lambda event: attendance.note_leaving(event.account_id))
