"""Finding a table: practice, the queue, private rooms and rematches."""

from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Annotated, Any, Final, Literal

from pydantic import BaseModel, Field, model_validator

from pisti_contracts import matchmaking_pb2 as pb
from pisti_contracts.chat_pb2 import ListMessagesRequest
from pisti_contracts.interfaces import ChatService
from pisti_gateway.http.bodies import Body, Count
from pisti_gateway.http.choices import Level, LoungeId, Players, Rules, Target, one_of
from pisti_gateway.http.routing import Access, Call, Routes
from pisti_gateway.routes.player.friends import SentInvitation
from pisti_platform import deadlines
from pisti_platform.refusals import Refusal, invalid_field
from pisti_rules.rulesets import TARGETS

_AFTER_EVERY_MESSAGE: Final = 2**31 - 1
_CHAT_WAIT_SECONDS: Final = 1

routes = Routes("Finding a table")


class NewPlace(Body):
    keep_practice: bool = Field(
        False, description="Be refused with `already_seated` rather than end an abandoned practice."
    )


class Game(NewPlace):
    players: Players
    rules: Rules = "classic"

    @model_validator(mode="before")
    @classmethod
    def _refuse_a_stray_stake(cls, fields: dict[str, Any]) -> dict[str, Any]:
        """Other unknown fields are ignored, but a wish to play for chips must not be."""
        for name, value in fields.items():
            if name not in cls.model_fields and "lounge" in name.lower() and value is not None:
                raise invalid_field(name, "to play for chips, send `lounge` to POST /v1/queue")
        return fields


class QueueChoice(Game):
    target: Annotated[Count, one_of(TARGETS[0])] = Field(
        TARGETS[0], description="The queues play to this target only."
    )
    people_only: bool = False
    any_rules: bool = Field(
        False, description="In Quick Play, join people under other rules if there are none here."
    )
    lounge: LoungeId | None = Field(None, description="For a staked seat.")


class TicketChange(Body):
    """A choice that is left out stays as it is."""

    people_only: bool | None = None
    any_rules: bool | None = None


class MatchChoice(Game):
    target: Target = 101


class RoomChoice(MatchChoice):
    allows_onlookers: bool = False
    open_to_all: bool = Field(False, description="List the room in the lobby.")


class RoomListing(Body):
    open_to_all: bool


class PracticeChoice(MatchChoice):
    level: Level = "medium"


class SeatChoice(NewPlace):
    seat: Count | None = None


class SeatSwap(Body):
    seats: list[Count] = Field(min_length=2, max_length=2)


class SeatToFree(Body):
    seat: Count


class OnlookersChoice(Body):
    allow: bool


class RoomStart(Body):
    bots: Level | None = Field(None, description="The level of the bots that fill empty seats.")


class Member(BaseModel):
    name: str | None
    away: bool = Field(description="Their app is closed or silent. Only members are shown it.")


class RoomPreview(BaseModel):
    status: Literal["open", "full", "started"]
    players: Players
    rules: Rules
    target: Target


class Room(BaseModel):
    code: str
    path: str = Field(description="The share link, on this host.")
    players: Players
    rules: Rules
    target: Target
    host_seat: int
    seat: int | None
    seats: list[Member | None]
    started: bool
    open_to_all: bool = Field(description="The lobby lists it while it can be joined.")
    table_id: str | None = Field(description="After a rematch, the latest table.")
    allows_onlookers: bool
    table_to_watch: str | None = Field(
        description="For an outsider: the latest table, if the room allows onlookers."
    )
    invitations: list[SentInvitation] = Field(description="The caller's own, to this room.")


@routes.add("POST /v1/practice", status=HTTPStatus.CREATED)
async def start_practice(call: Call, body: PracticeChoice) -> pb.StartPracticeResponse:
    """Sit down against bots.

    Refusals: 403 `guest_account`; 409 `maintenance`, `already_queued`, `already_in_room`,
    `already_seated`.
    """
    call.backend.limits.tables.take(call.account_id)
    request = pb.StartPracticeRequest(account_id=call.account_id, **dict(body))
    return await call.backend.matchmaking.start_practice(request)


@routes.add("POST /v1/queue")
async def join_queue(call: Call, body: QueueChoice) -> pb.Whereabouts:
    """Join the queue of Quick Play or of a lounge.

    `lounge` is a lounge's id, or its name in any case. A lounge can also refuse with 403 and any of
    the codes that stop a stake, such as `monthly_limit`.

    Refusals: 409 `maintenance`, `already_queued`, `already_in_room`, `already_seated`,
    `insufficient_chips`; 429 `must_wait`.
    """
    if "lounge" in call.request.query:
        raise invalid_field("lounge", "belongs in the body")
    if body.target != TARGETS[0]:
        raise invalid_field("target", f"is {TARGETS[0]}, except in private rooms and practice")
    request = pb.JoinQueueRequest(
        account_id=call.account_id,
        session_id=call.identity.session_id,
        reports_coming=True,
        **body.model_dump(exclude={"target"}),
    )
    found = (await call.backend.matchmaking.join_queue(request)).whereabouts
    # This request is older than any table that it led to, so it must not put a stake at risk.
    return found if request.HasField("lounge") else _as_coming(call, found)


@routes.add("GET /v1/queue", keeps_seat=True)
async def get_whereabouts(call: Call) -> pb.Whereabouts:
    """The caller's live table, ticket or room.

    If the ticket was taken away, `dropped` says why: `ticket_lapsed`, `no_show`, `signed_out`,
    `account_banned`, `maintenance`, or the code with which its stake was refused.
    """
    found = await call.backend.seats.whereabouts(call.account_id, _ask_whereabouts(call))
    return _as_coming(call, found)


@routes.add("POST /v1/queue/ticket")
async def change_ticket(call: Call, body: TicketChange) -> pb.Whereabouts:
    """Change what the caller's ticket accepts. It keeps its place in the queue.

    Refusals: 409 `not_queued`.
    """
    request = pb.ChangeTicketRequest(account_id=call.account_id, **dict(body))
    return (await call.backend.matchmaking.change_ticket(request)).whereabouts


@routes.add("DELETE /v1/queue")
async def leave_queue(call: Call) -> None:
    """Leave the queue.

    Refusals: 409 `not_queued`.
    """
    await call.backend.matchmaking.leave_queue(pb.LeaveQueueRequest(account_id=call.account_id))


@routes.add("POST /v1/rooms", status=HTTPStatus.CREATED)
async def create_room(call: Call, body: RoomChoice) -> Room:
    """Open a private room, as its host.

    The host has seat 0. The room's `path` is its link on this server.

    Refusals: 403 `guest_account`; 409 `maintenance`, `already_queued`, `already_in_room`,
    `already_seated`.
    """
    request = pb.CreateRoomRequest(
        account_id=call.account_id, session_id=call.identity.session_id, **dict(body)
    )
    return await _room(call, (await call.backend.matchmaking.create_room(request)).room)


@routes.add("GET /v1/rooms/{code}")
async def get_room(call: Call) -> Room:
    """A room.

    Only its members are shown `table_id`.

    Refusals: 404 `room_not_found`.
    """
    request = pb.GetRoomRequest(
        account_id=call.account_id, code=call.path("code"), unasked=call.is_unasked
    )
    return await _room(call, (await call.backend.matchmaking.get_room(request)).room)


@routes.add("GET /v1/rooms/{code}/preview", access=Access.PUBLIC)
async def preview_room(call: Call) -> RoomPreview:
    """Whether a room can be joined, for a visitor who has no account. It names nobody.

    Refusals: 404 `room_not_found`.
    """
    call.backend.limits.room_previews.take(call.backend.addresses.of(call.request))
    request = pb.GetRoomRequest(code=call.path("code"))
    room = (await call.backend.matchmaking.get_room(request)).room
    return RoomPreview(
        status="started" if room.started else "full" if all(room.account_ids) else "open",
        players=len(room.account_ids),
        rules=room.rules,
        target=room.target,
    )


@routes.add("POST /v1/rooms/{code}/join")
async def join_room(call: Call, body: SeatChoice) -> Room:
    """Take a seat in a room, or move to another.

    Refusals: 403 `guest_account`; 404 `room_not_found`; 409 `maintenance`, `room_full`,
    `room_started`, `seat_taken`, `already_queued`, `already_in_room`, `already_seated`.
    """
    request = pb.JoinRoomRequest(
        account_id=call.account_id,
        session_id=call.identity.session_id,
        code=call.path("code"),
        **dict(body),
    )
    return await _room(call, (await call.backend.matchmaking.join_room(request)).room)


@routes.add("POST /v1/rooms/{code}/swap")
async def swap_seats(call: Call, body: SeatSwap) -> Room:
    """Swap two seats. For the host.

    Refusals: 403 `not_host`; 404 `room_not_found`; 409 `room_started`.
    """
    first, second = body.seats
    request = pb.SwapSeatsRequest(
        account_id=call.account_id, code=call.path("code"), first_seat=first, second_seat=second
    )
    return await _room(call, (await call.backend.matchmaking.swap_seats(request)).room)


@routes.add("POST /v1/rooms/{code}/free-seat")
async def free_seat(call: Call, body: SeatToFree) -> Room:
    """Take the seat from a member who is away. For the host.

    The member is told, and may join again. In a room that is open to all, the host can also send
    away a member who is there. To that player the room is then unknown.

    Refusals: 403 `not_host`; 404 `room_not_found`; 409 `not_away`, `room_started`.
    """
    request = pb.FreeSeatRequest(account_id=call.account_id, code=call.path("code"), seat=body.seat)
    return await _room(call, (await call.backend.matchmaking.free_seat(request)).room)


@routes.add("POST /v1/rooms/{code}/take-over")
async def take_over_room(call: Call) -> Room:
    """Become the host, in place of one who is away.

    The former host keeps their seat.

    Refusals: 404 `room_not_found`; 409 `not_away`, `not_in_room`, `room_started`.
    """
    request = pb.TakeOverRoomRequest(account_id=call.account_id, code=call.path("code"))
    return await _room(call, (await call.backend.matchmaking.take_over_room(request)).room)


@routes.add("POST /v1/rooms/{code}/onlookers")
async def allow_onlookers(call: Call, body: OnlookersChoice) -> Room:
    """Let others watch the room's match and its rematches, or no longer. For the host.

    Refusals: 403 `not_host`; 404 `room_not_found`; 409 `room_started`.
    """
    request = pb.AllowOnlookersRequest(
        account_id=call.account_id, code=call.path("code"), allow=body.allow
    )
    return await _room(call, (await call.backend.matchmaking.allow_onlookers(request)).room)


@routes.add("PUT /v1/rooms/{code}/listing")
async def set_room_listing(call: Call, body: RoomListing) -> Room:
    """Open a room to all, or take it off the lobby's list. For the host.

    Whoever has its code can join it either way.

    Refusals: 403 `not_host`; 404 `room_not_found`; 409 `room_started`.
    """
    request = pb.SetRoomListingRequest(
        account_id=call.account_id, code=call.path("code"), **dict(body)
    )
    return await _room(call, (await call.backend.matchmaking.set_room_listing(request)).room)


@routes.add("POST /v1/rooms/{code}/start")
async def start_room(call: Call, body: RoomStart) -> Room:
    """Start the room's match. For the host.

    `bots` is the level that fills the empty seats. The `cafe` rules allow none.

    Refusals: 403 `not_host`; 404 `room_not_found`; 409 `maintenance`, `room_not_full`; 422
    `bots_not_allowed`.
    """
    call.backend.limits.tables.take(call.account_id)
    request = pb.StartRoomRequest(
        account_id=call.account_id, code=call.path("code"), bot_level=body.bots
    )
    return await _room(call, (await call.backend.matchmaking.start_room(request)).room)


@routes.add("POST /v1/rooms/{code}/leave")
async def leave_room(call: Call) -> None:
    """Leave a room.

    A room closes when its last member leaves.

    Refusals: 404 `room_not_found`; 409 `not_in_room`.
    """
    request = pb.LeaveRoomRequest(account_id=call.account_id, code=call.path("code"))
    await call.backend.matchmaking.leave_room(request)


@routes.add("GET /v1/tables/{id}/rematch")
async def get_rematch(call: Call) -> pb.Rematch:
    """Who wants a rematch, and its table once all do.

    `accepted` lists seats. Bots appear in it once every person has accepted.
    """
    request = pb.GetRematchRequest(
        account_id=call.account_id, table_id=call.path("id"), unasked=call.is_unasked
    )
    rematch = (await call.backend.matchmaking.get_rematch(request)).rematch
    if rematch.available and not rematch.table_id and await _has_blocked_a_seat(call):
        return await _answer_rematch(call, accept=False)
    return rematch


@routes.add("POST /v1/tables/{id}/rematch")
async def accept_rematch(call: Call) -> pb.Rematch:
    """Ask for a rematch, or agree to one.

    After `stakes_unsettled`, try again in a second. A lounge can also refuse with 403 and any of
    the codes that stop a stake, such as `monthly_limit`.

    Refusals: 403 `guest_account`; 409 `maintenance`, `match_not_over`, `rematch_unavailable`,
    `stakes_unsettled`, `insufficient_chips`.
    """
    if await _has_blocked_a_seat(call):
        await _answer_rematch(call, accept=False)
    return await _answer_rematch(call, accept=True)


@routes.add("DELETE /v1/tables/{id}/rematch")
async def decline_rematch(call: Call) -> pb.Rematch:
    """Decline a rematch."""
    return await _answer_rematch(call, accept=False)


async def _ask_whereabouts(call: Call) -> pb.Whereabouts:
    request = pb.GetWhereaboutsRequest(account_id=call.account_id, unasked=call.is_unasked)
    if not call.is_unasked:
        await call.backend.sessions.confirm(call.identity)
        request.reports_coming = True
    return (await call.backend.matchmaking.get_whereabouts(request)).whereabouts


def _as_coming(call: Call, found: pb.Whereabouts) -> pb.Whereabouts:
    """A player who never gets the table's id has not come to it."""
    if found.table_id and not call.is_unasked:
        report = partial(call.backend.seats.report_coming, call.account_id, found.table_id)
        call.once_sent.append(report)
    return found


async def _answer_rematch(call: Call, *, accept: bool) -> pb.Rematch:
    request = pb.AnswerRematchRequest(
        account_id=call.account_id,
        session_id=call.identity.session_id,
        table_id=call.path("id"),
        accept=accept,
    )
    return (await call.backend.matchmaking.answer_rematch(request)).rematch


async def _has_blocked_a_seat(call: Call) -> bool:
    """Matchmaking hears only of blocked people, so a rematch that stayed on would betray a bot."""
    request = ListMessagesRequest(
        table_id=call.path("id"), account_id=call.account_id, after=_AFTER_EVERY_MESSAGE
    )
    with suppress(Refusal), deadlines.at_most(_CHAT_WAIT_SECONDS):
        return bool((await call.backend.client(ChatService).list_messages(request)).blocked_seats)
    return False


async def _room(call: Call, room: pb.Room) -> Room:
    ids = list(room.account_ids)
    names = await call.backend.names.of(ids)
    return Room(
        code=room.code,
        path=f"/r/{room.code}",
        players=len(ids),
        rules=room.rules,
        target=room.target,
        host_seat=room.host_seat,
        seat=ids.index(call.account_id) if call.account_id in ids else None,
        seats=[
            Member(name=name, away=seat in room.away_seats) if ids[seat] else None
            for seat, name in enumerate(names)
        ],
        started=room.started,
        open_to_all=room.open_to_all,
        table_id=room.table_id or None,
        allows_onlookers=room.allows_onlookers,
        table_to_watch=room.table_to_watch or None,
        invitations=[
            SentInvitation.model_validate(one, from_attributes=True) for one in room.invitations
        ],
    )
