"""Invitations to sign up."""

from http import HTTPStatus
from typing import Annotated

from pydantic import Field

from pisti_contracts import invites_pb2 as pb
from pisti_contracts.interfaces import InviteService
from pisti_gateway.http.bodies import Body, Choice, Count
from pisti_gateway.http.choices import one_of
from pisti_gateway.http.routing import Call
from pisti_gateway.routes.staff.base import Paged, StaffRoutes, as_staff

routes = StaffRoutes("invites")


class InviteOrder(Body):
    uses: Count = Field(1, description="How many accounts it may make, up to 100,000.")
    days: Count = Field(30, description="How long it is good, up to 3,650.")
    note: str = Field("", description="For staff only. Up to 200 characters.")


class InvitesOrder(InviteOrder):
    count: Count = Field(description="How many invites, up to 500.")


class InvitePage(Paged):
    show: Annotated[Choice, one_of("all", "open")] = "all"


@routes.add("POST /v1/staff/invites", status=HTTPStatus.CREATED)
async def create_invite(call: Call, body: InviteOrder) -> pb.NewInvite:
    """Make an invite. Its code is not shown again."""
    request = pb.CreateInvitesRequest(count=1, **dict(body))
    return (await as_staff(call, InviteService).create_invites(request)).invites[0]


@routes.add("POST /v1/staff/invites/batches", status=HTTPStatus.CREATED)
async def create_invites(call: Call, body: InvitesOrder) -> pb.CreateInvitesResponse:
    """Make several invites, each with a code of its own."""
    return await as_staff(call, InviteService).create_invites(pb.CreateInvitesRequest(**dict(body)))


@routes.add("GET /v1/staff/invites")
async def list_invites(call: Call, query: InvitePage) -> pb.ListInvitesResponse:
    """The invites, newest first, with who came by them."""
    request = pb.ListInvitesRequest(
        cursor=query.cursor, limit=query.limit, open_only=query.show == "open"
    )
    return await as_staff(call, InviteService).list_invites(request)


@routes.add("DELETE /v1/staff/invites/{id}")
async def revoke_invite(call: Call) -> pb.Invite:
    """Revoke an invite. Those who came by it stay.

    Refusals: 404 `invite_not_found`.
    """
    request = pb.RevokeInviteRequest(invite_id=call.path("id"))
    return (await as_staff(call, InviteService).revoke_invite(request)).invite
