"""The tournaments that members hold for their friends."""

from http import HTTPStatus
from typing import Annotated

from pydantic import Field

from pisti_contracts import invitees_pb2 as pb
from pisti_contracts.interfaces import LeagueNightService
from pisti_contracts.tournaments_pb2 import Tournament, TournamentTerms
from pisti_gateway.http.bodies import Body, Choice, Count
from pisti_gateway.http.choices import Players, Rules, one_of
from pisti_gateway.http.routing import Call, Routes
from pisti_gateway.routes.player.invitees import WhomToInvite
from pisti_gateway.routes.player.tournaments import get_tournament, read_tournament
from pisti_gateway.routes.staff.players import Instant

routes = Routes("League nights")


class LeagueNightOrder(WhomToInvite):
    request_id: str = Field("", description="Up to 64 characters. A repeat gives the same night.")
    name: str | None = Field(None, description="Up to 80 characters. It is judged as chat is.")
    format: Annotated[Choice, one_of("round_robin", "knockout")] = "round_robin"
    players: Players = 2
    rules: Rules | None = None
    starts_at_ms: Instant | None = Field(None, description="Default: in 15 minutes.")
    legs: Count | None = Field(None, description="How often the sides of a round robin meet.")
    days_between_nights: Count | None = Field(None, description="Makes a round robin a season.")
    rounds_per_night: Count | None = Field(None, description="For a season.")
    min_entrants: Count = 0
    max_entrants: Count = 0
    no_guests: bool = False
    host_sits_out: bool = False
    prizes: list[Count] = Field([], description="Must be empty.")


class NightStart(Body):
    call_only: bool = Field(False, description="Only open the check-in, so that a repeat is safe.")


@routes.add("POST /v1/tournaments", status=HTTPStatus.CREATED)
async def hold_league_night(call: Call, body: LeagueNightOrder) -> Tournament:
    """Hold a tournament for invited players. It has no stakes and no prizes, and moves no SP.

    Refusals: 403 `guest_account`, `on_break`, `self_excluded`, `nights_off`; 404
    `player_not_found`, `friend_not_found`; 409 `too_many_nights`; 422 `title_not_allowed`,
    `own_account`.
    """
    of_request = {"request_id", "host_sits_out", "usernames", "friend_ids"}
    request = pb.HoldNightRequest(
        account_id=call.account_id,
        terms=TournamentTerms(**body.model_dump(exclude=of_request)),
        **body.model_dump(include=of_request),
    )
    return await read_tournament(call, (await _service(call).hold_night(request)).tournament_id)


@routes.add("POST /v1/tournaments/{id}/start")
async def start_league_night(call: Call, body: NightStart) -> Tournament:
    """For the host: start early.

    Before the check-in, this opens it, and moves the start to five minutes from now. During the
    check-in, it starts at once with those who have checked in. The host is checked in by it.

    Refusals: 403 `not_host`; 404 `tournament_not_found`; 409 `too_few_entrants`, `maintenance`,
    `season_cannot_start_early`, `tournament_over`.
    """
    request = pb.StartNightRequest(
        account_id=call.account_id, tournament_id=call.path("id"), call_only=body.call_only
    )
    await _service(call).start_night(request)
    return await get_tournament(call)


@routes.add("POST /v1/tournaments/{id}/cancellation")
async def cancel_league_night(call: Call) -> Tournament:
    """For the host: call it off. Matches that are running play on.

    Refusals: 403 `not_host`; 404 `tournament_not_found`; 409 `tournament_over`.
    """
    request = pb.CancelNightRequest(account_id=call.account_id, tournament_id=call.path("id"))
    await _service(call).cancel_night(request)
    return await get_tournament(call)


def _service(call: Call) -> LeagueNightService:
    return call.backend.client(LeagueNightService)
