"""Reaching players: announcements, a message to one of them, and maintenance."""

from http import HTTPStatus

from pydantic import Field

from pisti_contracts import announcements_pb2 as pb
from pisti_contracts import maintenance_pb2, staff_messages_pb2
from pisti_contracts.inbox_pb2 import Notice
from pisti_contracts.interfaces import AnnouncementService, MaintenanceService, StaffMessageService
from pisti_gateway.http.bodies import Body
from pisti_gateway.http.routing import Call
from pisti_gateway.routes.staff.base import Paged, StaffRoutes, as_staff
from pisti_gateway.routes.staff.players import Instant, Key

routes = StaffRoutes("announcements")


class Wording(Body):
    text: str = Field("", description="For a language that has no text of its own.")
    text_tr: str = ""
    text_en: str = ""


class AnnouncementOrder(Wording):
    until_ms: Instant | None = Field(None, description="Until it is withdrawn, unless given.")
    key: Key | None = None


class MaintenanceOrder(Wording):
    until_ms: Instant | None = Field(None, description="The expected end, which players are shown.")


class StaffMessageOrder(Body):
    text: str
    key: Key | None = None


@routes.add("GET /v1/staff/announcements")
async def list_announcements(call: Call, query: Paged) -> pb.ListAnnouncementsResponse:
    """All announcements, newest first."""
    request = pb.ListAnnouncementsRequest(**dict(query))
    return await as_staff(call, AnnouncementService).list_announcements(request)


@routes.add("POST /v1/staff/announcements", status=HTTPStatus.CREATED)
async def announce(call: Call, body: AnnouncementOrder) -> pb.AnnouncementRecord:
    """Show a text to everybody, visitors too.

    Give at least one text, of up to 500 characters. Five announcements may be shown at once.

    Refusals: 409 `key_reused`, `too_many_announcements`.
    """
    made = await as_staff(call, AnnouncementService).announce(pb.AnnounceRequest(**dict(body)))
    # Ahead of the event, so that it shows here by the time that staff look.
    await call.backend.board.announcements.read()
    return made.record


@routes.add("DELETE /v1/staff/announcements/{id}")
async def withdraw_announcement(call: Call) -> pb.AnnouncementRecord:
    """Stop showing an announcement.

    Refusals: 404 `announcement_not_found`.
    """
    request = pb.WithdrawAnnouncementRequest(announcement_id=call.path("id"))
    withdrawn = await as_staff(call, AnnouncementService).withdraw_announcement(request)
    await call.backend.board.announcements.read()
    return withdrawn.record


@routes.add("GET /v1/staff/players/{id}/messages")
async def list_staff_messages(
    call: Call, query: Paged
) -> staff_messages_pb2.ListStaffMessagesResponse:
    """What the staff have written to a player, newest first, and whether it was read."""
    request = staff_messages_pb2.ListStaffMessagesRequest(account_id=call.path("id"), **dict(query))
    return await as_staff(call, StaffMessageService).list_staff_messages(request)


@routes.add("POST /v1/staff/players/{id}/messages", status=HTTPStatus.CREATED)
async def send_staff_message(call: Call, body: StaffMessageOrder) -> Notice:
    """Write to a player. They get a notice, which does not name the sender.

    The `text` has up to 2,000 characters.

    Refusals: 404 `account_not_found`; 409 `key_reused`.
    """
    request = staff_messages_pb2.SendStaffMessageRequest(account_id=call.path("id"), **dict(body))
    return (await as_staff(call, StaffMessageService).send_staff_message(request)).notice


@routes.add("GET /v1/staff/maintenance")
async def get_maintenance(call: Call) -> maintenance_pb2.MaintenanceStatus:
    """Whether maintenance is on, and how many matches are running."""
    request = maintenance_pb2.GetMaintenanceStatusRequest()
    return (await as_staff(call, MaintenanceService).get_maintenance_status(request)).status


@routes.add("PUT /v1/staff/maintenance")
async def begin_maintenance(
    call: Call, body: MaintenanceOrder
) -> maintenance_pb2.MaintenanceStatus:
    """Begin maintenance, or replace its text and its expected end.

    The queues are emptied, no new match starts, and running matches go on. A text is optional, and
    has up to 500 characters. It lasts until it is ended.
    """
    request = maintenance_pb2.BeginMaintenanceRequest(**dict(body))
    begun = await as_staff(call, MaintenanceService).begin_maintenance(request)
    await call.backend.board.maintenance.read()
    return begun.status


@routes.add("DELETE /v1/staff/maintenance")
async def end_maintenance(call: Call) -> maintenance_pb2.MaintenanceStatus:
    """End maintenance."""
    request = maintenance_pb2.EndMaintenanceRequest()
    ended = await as_staff(call, MaintenanceService).end_maintenance(request)
    await call.backend.board.maintenance.read()
    return ended.status
