"""Challenging a friend or a recent opponent to a private match."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from pisti_contracts import challenges_pb2 as pb
from pisti_contracts.interfaces import ChallengeService
from pisti_gateway.http.bodies import Count
from pisti_gateway.http.choices import Rules, Target, one_of
from pisti_gateway.http.routing import Call, Routes
from pisti_gateway.routes.player.matchmaking import Game, NewPlace
from pisti_platform.refusals import invalid_field

routes = Routes("Finding a table")


class NewChallenge(Game):
    """A friend, or a seat of a table at which the caller sat."""

    friend_id: str | None = None
    table_id: str | None = None
    seat: Count | None = None
    players: Annotated[Count, one_of(2)] = 2
    target: Target = 101


class Challenge(BaseModel):
    challenge_id: str
    name: str | None = Field(description="The other player.")
    rules: Rules
    target: Target
    status: Literal["waiting", "accepted", "declined", "withdrawn", "expired", "maintenance"]
    at_ms: int
    until_ms: int = Field(description="When it expires.")
    met_at_table_id: str | None = Field(description="Where the two met. Null between friends.")
    table_id: str | None = Field(description="The match, once the challenge is accepted.")


class Challenges(BaseModel):
    received: list[Challenge]
    sent: list[Challenge]
    recent_opponent_days: int = Field(
        description="For how long after a match its players can challenge each other."
    )


@routes.add("POST /v1/challenges")
async def send_challenge(call: Call, body: NewChallenge) -> Challenge:
    """Challenge a friend or a recent opponent to an unstaked private match of Tekli.

    Send `friend_id`, or the `table_id` and `seat` of a table where the caller sat. The same again
    changes nothing. If the other player has challenged the caller on the same terms, the answer is
    that challenge, accepted.

    Refusals: 403 `guest_account`; 404 `friend_not_found`, `table_not_found`, `player_not_found`;
    409 `maintenance`, `not_a_recent_opponent`, `already_queued`, `already_in_room`,
    `already_seated`; 429 `challenged_too_often`, `too_many_challenges`.
    """
    if body.players != 2:
        raise invalid_field("players", "must be 2. For Eşli, open a room and invite your friends")
    request = pb.SendChallengeRequest(
        account_id=call.account_id,
        session_id=call.identity.session_id,
        rules=body.rules,
        target=body.target,
        keep_practice=body.keep_practice,
    )
    if body.friend_id is not None and body.table_id is None and body.seat is None:
        request.friend_id = body.friend_id
    elif body.friend_id is None and body.table_id is not None and body.seat is not None:
        request.opponent.CopyFrom(pb.OpponentSeat(table_id=body.table_id, seat=body.seat))
    else:
        raise invalid_field("friend_id", "send either friend_id, or table_id and seat")
    sent = await _service(call).send_challenge(request)
    return (await _named(call, [sent.challenge]))[0]


@routes.add("GET /v1/challenges")
async def list_challenges(call: Call) -> Challenges:
    """The challenges that wait for an answer, newest first."""
    return await read_challenges(call, with_ended=False)


async def read_challenges(call: Call, *, with_ended: bool) -> Challenges:
    request = pb.ListChallengesRequest(account_id=call.account_id, with_ended=with_ended)
    listed = await _service(call).list_challenges(request)
    return Challenges(
        received=await _named(call, listed.received),
        sent=await _named(call, listed.sent),
        recent_opponent_days=listed.recent_opponent_days,
    )


@routes.add("POST /v1/challenges/{challenge_id}/accept")
async def accept_challenge(call: Call, body: NewPlace) -> Challenge:
    """Accept a challenge, which seats both players.

    A ticket of either is given up. Accepting again gives the same table.

    Refusals: 403 `guest_account`; 404 `challenge_not_found`; 409 `maintenance`, `challenge_over`,
    `own_challenge`, `already_queued`, `already_in_room`, `already_seated`.
    """
    request = pb.AcceptChallengeRequest(
        account_id=call.account_id,
        session_id=call.identity.session_id,
        challenge_id=call.path("challenge_id"),
        keep_practice=body.keep_practice,
    )
    accepted = await _service(call).accept_challenge(request)
    return (await _named(call, [accepted.challenge]))[0]


@routes.add("DELETE /v1/challenges/{challenge_id}")
async def dismiss_challenge(call: Call) -> None:
    """Decline a challenge, or withdraw one.

    Refusals: 404 `challenge_not_found`; 409 `challenge_accepted`.
    """
    request = pb.DismissChallengeRequest(
        account_id=call.account_id, challenge_id=call.path("challenge_id")
    )
    await _service(call).dismiss_challenge(request)


def _service(call: Call) -> ChallengeService:
    return call.backend.client(ChallengeService)


async def _named(call: Call, challenges: Sequence[pb.Challenge]) -> list[Challenge]:
    names = await call.backend.names.of([one.other_id for one in challenges])
    return [
        Challenge(
            challenge_id=one.challenge_id,
            name=name or one.bot_name or None,
            rules=one.rules,
            target=one.target,
            status=one.status,
            at_ms=one.at_ms,
            until_ms=one.until_ms,
            met_at_table_id=one.met_at_table_id or None,
            table_id=one.table_id or None,
        )
        for one, name in zip(challenges, names, strict=True)
    ]
