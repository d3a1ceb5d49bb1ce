"""Friends, friend requests, and invitations to a private room."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Literal, NamedTuple

import orjson
from pydantic import BaseModel, Field

from pisti_contracts import friends_pb2 as pb
from pisti_contracts import matchmaking_pb2
from pisti_contracts.interfaces import FriendsService
from pisti_contracts.table_pb2 import GetStateRequest
from pisti_gateway.http.bodies import Body, Count
from pisti_gateway.http.choices import Avatar, Players, Rules, Target
from pisti_gateway.http.routing import Call, Routes
from pisti_gateway.watching.rules import may_watch
from pisti_platform.refusals import Unavailable, invalid_field

routes = Routes("Friends")


class Addressee(Body):
    """A username, or a seat of a table at which the caller sat."""

    username: str | None = None
    table_id: str | None = None
    seat: Count | None = None


class Invitee(Body):
    friend_id: str


class Friend(BaseModel):
    friend_id: str
    name: str
    level: int
    frame: str
    avatar: Avatar | None
    presence: Literal["online", "at_table", "offline"]
    table_id: str | None = Field(description="Their table, if the caller can watch it.")
    since_ms: int


class FriendRequest(BaseModel):
    request_id: str
    name: str
    at_ms: int


class Friends(BaseModel):
    friends: list[Friend]
    incoming: list[FriendRequest]
    outgoing: list[FriendRequest]


class FriendList(NamedTuple):
    shown: Friends
    # Of `shown.friends`. No player is shown another's.
    account_ids: list[str]
    # The people at their tables, any of whom may refuse onlookers.
    watched_ids: list[str]


class Invitation(BaseModel):
    code: str
    path: str = Field(description="The room's link, on this host.")
    name: str | None = Field(description="The friend who invites.")
    players: Players
    rules: Rules
    target: Target
    at_ms: int


class SentInvitation(BaseModel):
    friend_id: str
    status: Literal["waiting", "dismissed", "withdrawn"]
    at_ms: int


class Invitations(BaseModel):
    invitations: list[Invitation]


@routes.add("GET /v1/friends")
async def list_friends(call: Call) -> Friends:
    """The caller's friends and where they are, and the requests that wait.

    Friends are sorted by name. Of the incoming requests it shows the newest 100.
    """
    return (await read_friends(call)).shown


async def read_friends(call: Call) -> FriendList:
    listed = await _friends(call).list_friends(pb.ListFriendsRequest(account_id=call.account_id))
    seated = await _seated(call, [one.profile.account_id for one in listed.friends if one.online])
    watched_ids = [
        seat.account_id
        for spec in seated.watchable_tables.values()
        for seat in spec.seats
        if seat.account_id
    ]
    at_tables = dict.fromkeys(seated.account_ids) | await _tables_to_watch(
        call, seated, watched_ids
    )
    shown = Friends(
        friends=[_friend(one, at_tables) for one in listed.friends],
        incoming=[FriendRequest.model_validate(r, from_attributes=True) for r in listed.incoming],
        outgoing=[FriendRequest.model_validate(r, from_attributes=True) for r in listed.outgoing],
    )
    return FriendList(shown, [one.profile.account_id for one in listed.friends], watched_ids)


@routes.add("POST /v1/friends/requests")
async def befriend(call: Call, body: Addressee) -> pb.BefriendResponse:
    """Ask a player to be friends. If they have asked too, you are.

    Send `username`, or the `table_id` and `seat` of a table where the caller sits or sat.

    Refusals: 403 `guest_account`; 404 `player_not_found`; 409 `too_many_friends`,
    `too_many_friend_requests`, `friend_list_full`; 422 `own_account`, `invalid_username`.
    """
    if body.username is not None and body.table_id is None and body.seat is None:
        request = pb.BefriendRequest(account_id=call.account_id, username=body.username)
    elif body.username is None and body.table_id is not None and body.seat is not None:
        request = await _request_to_seat(call, body.table_id, body.seat)
    else:
        raise invalid_field("username", "send either username, or table_id and seat")
    return await _friends(call).befriend(request)


@routes.add("POST /v1/friends/requests/{request_id}/accept")
async def accept_friend(call: Call) -> pb.AcceptFriendResponse:
    """Accept a friend request.

    Refusals: 404 `friend_request_not_found`; 409 `too_many_friends`, `friend_list_full`.
    """
    request = pb.AcceptFriendRequest(account_id=call.account_id, request_id=call.path("request_id"))
    return await _friends(call).accept_friend(request)


@routes.add("DELETE /v1/friends/requests/{request_id}")
async def dismiss_friend(call: Call) -> None:
    """Decline a friend request, or withdraw one.

    Refusals: 404 `friend_request_not_found`.
    """
    await _friends(call).dismiss_friend(
        pb.DismissFriendRequest(account_id=call.account_id, request_id=call.path("request_id"))
    )


@routes.add("DELETE /v1/friends/{friend_id}")
async def unfriend(call: Call) -> None:
    """End a friendship, for both.

    Refusals: 404 `friend_not_found`.
    """
    request = pb.UnfriendRequest(account_id=call.account_id, friend_id=call.path("friend_id"))
    await _friends(call).unfriend(request)


@routes.add("POST /v1/rooms/{code}/invitations")
async def invite_friend(call: Call, body: Invitee) -> None:
    """Invite a friend to the room that the caller is in.

    After three in a row that the friend does not take up, the next must wait ten minutes.

    Refusals: 404 `friend_not_found`, `room_not_found`; 409 `maintenance`, `not_in_room`,
    `room_full`, `room_started`; 429 `too_many_invitations`.
    """
    request = matchmaking_pb2.InviteFriendRequest(
        account_id=call.account_id, code=call.path("code"), friend_id=body.friend_id
    )
    await call.backend.matchmaking.invite_friend(request)


@routes.add("GET /v1/invitations")
async def list_invitations(call: Call) -> Invitations:
    """The rooms that friends have invited the caller to, newest first."""
    request = matchmaking_pb2.ListInvitationsRequest(account_id=call.account_id)
    received = (await call.backend.matchmaking.list_invitations(request)).invitations
    names = await call.backend.names.of([one.sender_id for one in received])
    return Invitations(
        invitations=[
            Invitation(
                code=one.room.code,
                path=f"/r/{one.room.code}",
                name=name,
                players=len(one.room.account_ids),
                rules=one.room.rules,
                target=one.room.target,
                at_ms=one.at_ms,
            )
            for one, name in zip(received, names, strict=True)
        ]
    )


async def list_sent_invitations(call: Call) -> list[SentInvitation]:
    request = matchmaking_pb2.ListInvitationsRequest(account_id=call.account_id)
    sent = (await call.backend.matchmaking.list_invitations(request)).sent
    return [SentInvitation.model_validate(one, from_attributes=True) for one in sent]


@routes.add("DELETE /v1/invitations/{code}")
async def dismiss_invitation(call: Call) -> None:
    """Dismiss the invitations to a room. To accept, join it."""
    await call.backend.matchmaking.dismiss_invitation(
        matchmaking_pb2.DismissInvitationRequest(account_id=call.account_id, code=call.path("code"))
    )


def _friends(call: Call) -> FriendsService:
    return call.backend.client(FriendsService)


def _friend(friend: pb.Friend, at_tables: Mapping[str, str | None]) -> Friend:
    profile = friend.profile
    presence: Literal["online", "offline"] = "online" if friend.online else "offline"
    return Friend(
        friend_id=friend.friend_id,
        name=profile.username,
        level=profile.level,
        frame=profile.frame,
        avatar=profile.avatar or None,
        presence="at_table" if profile.account_id in at_tables else presence,
        table_id=at_tables.get(profile.account_id),
        since_ms=friend.since_ms,
    )


async def _seated(call: Call, account_ids: list[str]) -> matchmaking_pb2.ListSeatedResponse:
    """Nobody, while matchmaking is down: they then show as online."""
    if account_ids:
        with suppress(Unavailable):
            request = matchmaking_pb2.ListSeatedRequest(account_ids=account_ids)
            return await call.backend.matchmaking.list_seated(request)
    return matchmaking_pb2.ListSeatedResponse()


async def _tables_to_watch(
    call: Call, seated: matchmaking_pb2.ListSeatedResponse, watched_ids: list[str]
) -> dict[str, str]:
    """By friend. There are none while blocks and refusals cannot be read."""
    tables = {}
    with suppress(Unavailable):
        wishes = await call.backend.permissions.wishes_of(watched_ids)
        for friend_id, spec in seated.watchable_tables.items():
            players = {
                one.account_id: wishes[one.account_id] for one in spec.seats if one.account_id
            }
            if call.account_id not in players and may_watch(call.account_id, players):
                tables[friend_id] = spec.table_id
    return tables


async def _request_to_seat(call: Call, table_id: str, seat: int) -> pb.BefriendRequest:
    own = GetStateRequest(table_id=table_id, account_id=call.account_id, json_only=True)
    state = (await call.backend.tables.get_state(own)).state
    if seat < len(state.account_ids):
        if other_id := state.account_ids[seat]:
            return pb.BefriendRequest(account_id=call.account_id, other_id=other_id)
        # A bot has a name only where it passes for a person.
        if bot_name := orjson.loads(state.json)["seats"][seat]["name"]:
            return pb.BefriendRequest(account_id=call.account_id, bot_name=bot_name)
    raise invalid_field("seat", "must be another player's seat at this table")
