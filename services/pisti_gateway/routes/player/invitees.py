"""Invitations to a tournament: what its host does with them, and what an invited player does."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from pisti_contracts import invitees_pb2 as pb
from pisti_contracts.interfaces import InviteeService
from pisti_contracts.tournaments_pb2 import Tournament
from pisti_gateway.http.bodies import Body
from pisti_gateway.http.routing import Call, Routes
from pisti_gateway.routes.player.tournaments import get_tournament
from pisti_platform.refusals import invalid_field

routes = Routes("League nights")

Typed = Annotated[str, Field(max_length=200)]


class WhomToInvite(Body):
    usernames: list[Typed] = Field([], max_length=100)
    friend_ids: list[Typed] = Field([], max_length=100, description="From `GET /v1/friends`.")


class TournamentLink(Body):
    link_code: Typed


@routes.add("GET /v1/tournaments/{id}/invitations")
async def list_invitees(call: Call) -> pb.TournamentInvitees:
    """For the host: who is invited and how each has answered, and the link's code.

    Refusals: 403 `not_host`; 404 `tournament_not_found`.
    """
    request = pb.ListInviteesRequest(account_id=call.account_id, tournament_id=call.path("id"))
    found = await _service(call).list_invitees(request)
    return await named(call, found.list, found.account_ids)


@routes.add("POST /v1/tournaments/{id}/invitations")
async def invite_to_tournament(call: Call, body: WhomToInvite) -> pb.TournamentInvitees:
    """For the host: invite players by name, or from the friends list.

    If one is refused, nobody is invited. Inviting somebody again changes nothing. Whoever is
    invited after the start can follow the tournament, and cannot enter.

    Refusals: 403 `not_host`; 404 `tournament_not_found`, `player_not_found`, `friend_not_found`;
    409 `tournament_over`, `too_many_invitees`; 422 `own_account`.
    """
    if not (body.usernames or body.friend_ids):
        raise invalid_field("usernames", "send these, or friend_ids")
    return await _change(call, pb.InviteeChange(**dict(body)))


@routes.add("DELETE /v1/tournaments/{id}/invitations/{invitation_id}")
async def remove_invitee(call: Call) -> pb.TournamentInvitees:
    """For the host: take an invitation back, and the entry with it.

    The link no longer works for that player.

    Refusals: 403 `not_host`; 404 `tournament_not_found`, `invitation_not_found`; 409
    `tournament_started`, `tournament_over`.
    """
    return await _change(call, pb.InviteeChange(remove_id=call.path("invitation_id")))


@routes.add("POST /v1/tournaments/{id}/link")
async def renew_tournament_link(call: Call) -> pb.TournamentInvitees:
    """For the host: make a new link. The old one stops working, and those who came by it stay.

    The link is `/tournaments/{id}/join/{link_code}`.

    Refusals: 403 `not_host`; 404 `tournament_not_found`; 409 `tournament_over`.
    """
    return await _change(call, pb.InviteeChange(link="new"))


@routes.add("DELETE /v1/tournaments/{id}/link")
async def end_tournament_link(call: Call) -> pb.TournamentInvitees:
    """For the host: switch the link off.

    Refusals: 403 `not_host`; 404 `tournament_not_found`.
    """
    return await _change(call, pb.InviteeChange(link="off"))


@routes.add("POST /v1/tournaments/{id}/invitation")
async def follow_tournament_link(call: Call, body: TournamentLink) -> Tournament:
    """Become invited, by the tournament's link. The caller can then see it, and enter.

    Refusals: 403 `guest_account`; 404 `tournament_link_not_found`; 409 `tournament_over`,
    `too_many_invitees`.
    """
    await _service(call).follow_link(
        pb.FollowLinkRequest(
            account_id=call.account_id, tournament_id=call.path("id"), link_code=body.link_code
        )
    )
    return await get_tournament(call)


@routes.add("DELETE /v1/tournaments/{id}/invitation")
async def decline_tournament_invitation(call: Call) -> Tournament:
    """Decline the caller's invitation, and withdraw their entry. They can still enter later.

    Refusals: 404 `tournament_not_found`, `invitation_not_found`; 409 `tournament_started`,
    `tournament_over`.
    """
    request = pb.DeclineInvitationRequest(account_id=call.account_id, tournament_id=call.path("id"))
    await _service(call).decline_invitation(request)
    return await get_tournament(call)


async def named(
    call: Call, listed: pb.TournamentInvitees, account_ids: Sequence[str]
) -> pb.TournamentInvitees:
    for one, name in zip(listed.invitees, await call.backend.names.of(account_ids), strict=True):
        if name:
            one.name = name
    return listed


async def _change(call: Call, change: pb.InviteeChange) -> pb.TournamentInvitees:
    request = pb.ChangeInviteesRequest(
        account_id=call.account_id, tournament_id=call.path("id"), change=change
    )
    after = await _service(call).change_invitees(request)
    return await named(call, after.list, after.account_ids)


def _service(call: Call) -> InviteeService:
    return call.backend.client(InviteeService)
