"""What the staff say: to everybody, and to the caller."""

from pydantic import Field

from pisti_contracts import staff_messages_pb2 as pb
from pisti_contracts.announcements_pb2 import AnnouncementChanged
from pisti_contracts.interfaces import StaffMessageService
from pisti_contracts.maintenance_pb2 import MaintenanceChanged
from pisti_gateway.backend import Backend
from pisti_gateway.bulletin import Bulletin
from pisti_gateway.http.bodies import Query
from pisti_gateway.http.routing import Access, Call, Routes
from pisti_platform.bus.interface import Bus

routes = Routes("Announcements")


class MessagePage(Query):
    cursor: str = Field("", max_length=64, description="A page's `next`.")
    limit: int = Field(20, ge=1, le=100)


@routes.add("GET /v1/bulletin", access=Access.PUBLIC)
async def get_bulletin(call: Call) -> Bulletin:
    """The announcements that are shown now, and the maintenance if one is on."""
    return call.backend.board.shown


@routes.add("GET /v1/me/staff-messages", allow_banned=True)
async def list_own_staff_messages(call: Call, query: MessagePage) -> pb.ListStaffMessagesResponse:
    """What the staff have written to the caller, newest first.

    They are among the caller's notices too. A banned player can read them here.
    """
    request = pb.ListStaffMessagesRequest(account_id=call.account_id, **dict(query))
    return await call.backend.client(StaffMessageService).list_staff_messages(request)


def subscribe(bus: Bus, backend: Backend) -> None:
    bus.observe(AnnouncementChanged, lambda _: backend.board.announcements.read_soon())
    bus.observe(MaintenanceChanged, lambda _: backend.board.maintenance.read_soon())
