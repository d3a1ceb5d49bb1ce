"""Invitations to a tournament, for admins."""

from pydantic import Field

from pisti_contracts import invitees_pb2 as pb
from pisti_contracts.interfaces import InviteeAdminService
from pisti_gateway.http.bodies import Body
from pisti_gateway.http.routing import Call
from pisti_gateway.routes.player.invitees import Typed, named
from pisti_gateway.routes.staff.base import StaffRoutes, as_staff

routes = StaffRoutes("tournaments")


class NamesToInvite(Body):
    usernames: list[Typed] = Field(min_length=1, max_length=500)


@routes.add("GET /v1/staff/tournaments/{id}/invitations")
async def list_any_invitees(call: Call) -> pb.TournamentInvitees:
    """Who is invited and how each has answered, and the link's code.

    Refusals: 404 `tournament_not_found`; 409 `open_to_all`.
    """
    request = pb.ListAnyInviteesRequest(tournament_id=call.path("id"))
    found = await as_staff(call, InviteeAdminService).list_any_invitees(request)
    return await named(call, found.list, found.account_ids)


@routes.add("POST /v1/staff/tournaments/{id}/invitations")
async def invite_as_staff(call: Call, body: NamesToInvite) -> pb.TournamentInvitees:
    """Invite players by name. If one name is refused, nobody is invited.

    Refusals: 404 `tournament_not_found`, `player_not_found`; 409 `open_to_all`, `tournament_over`,
    `too_many_invitees`.
    """
    return await _change(call, pb.ChangeAnyInviteesRequest(usernames=body.usernames))


@routes.add("DELETE /v1/staff/tournaments/{id}/invitations/{invitation_id}")
async def remove_any_invitee(call: Call) -> pb.TournamentInvitees:
    """Take an invitation back, and the entry with it.

    Refusals: 404 `tournament_not_found`, `invitation_not_found`; 409 `open_to_all`,
    `tournament_started`, `tournament_over`.
    """
    return await _change(call, pb.ChangeAnyInviteesRequest(remove_id=call.path("invitation_id")))


@routes.add("POST /v1/staff/tournaments/{id}/link")
async def renew_any_link(call: Call) -> pb.TournamentInvitees:
    """Make the link `/tournaments/{id}/join/{link_code}`, which invites whoever opens it.

    An earlier link stops working.

    Refusals: 404 `tournament_not_found`; 409 `open_to_all`, `tournament_over`.
    """
    return await _change(call, pb.ChangeAnyInviteesRequest(link="new"))


@routes.add("DELETE /v1/staff/tournaments/{id}/link")
async def end_any_link(call: Call) -> pb.TournamentInvitees:
    """Switch the link off.

    Refusals: 404 `tournament_not_found`; 409 `open_to_all`.
    """
    return await _change(call, pb.ChangeAnyInviteesRequest(link="off"))


async def _change(call: Call, request: pb.ChangeAnyInviteesRequest) -> pb.TournamentInvitees:
    request.tournament_id = call.path("id")
    after = await as_staff(call, InviteeAdminService).change_any_invitees(request)
    return await named(call, after.list, after.account_ids)
