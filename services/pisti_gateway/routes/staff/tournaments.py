"""Tournaments, for admins."""

from http import HTTPStatus
from typing import Annotated

from pydantic import Field

from pisti_contracts import tournaments_pb2 as pb
from pisti_contracts.interfaces import TournamentService
from pisti_gateway.http.bodies import Body, Choice, Count
from pisti_gateway.http.choices import Players, Rules, one_of
from pisti_gateway.http.routing import Call
from pisti_gateway.routes.player.league import ListPage, fill_names
from pisti_gateway.routes.player.tournaments import hosts
from pisti_gateway.routes.staff.base import StaffRoutes, as_staff
from pisti_gateway.routes.staff.players import Instant, Key

routes = StaffRoutes("tournaments")


class AllTournaments(ListPage):
    show: Annotated[Choice, one_of("open", "past")] = "open"


class TournamentOrder(Body):
    key: Key
    format: Annotated[Choice, one_of("points", "knockout", "round_robin")]
    starts_at_ms: Instant
    ends_at_ms: Instant | None = None
    players: Players = 2
    name: str | None = None
    rules: Rules | None = None
    check_in_at_ms: Instant | None = None
    prizes: list[Count] = Field([], description="Chips by place.")
    min_entrants: Count = 0
    max_entrants: Count = 0
    legs: Count | None = Field(None, description="How often the sides of a round robin meet.")
    days_between_nights: Count | None = Field(None, description="Makes a round robin a season.")
    rounds_per_night: Count | None = Field(None, description="For a season.")
    invited_only: bool = False
    no_guests: bool = False
    among_entrants: bool | None = None


@routes.add("GET /v1/staff/tournaments")
async def list_all_tournaments(call: Call, query: AllTournaments) -> pb.TournamentList:
    """Tournaments that are open, or past. Members' league nights are among them."""
    request = pb.ListTournamentsRequest(show=query.show, paging=query.paging())
    found = await _service(call).list_tournaments(request)
    await fill_names(call, hosts(*found.list.tournaments), found.host_ids)
    return found.list


@routes.add("POST /v1/staff/tournaments", status=HTTPStatus.CREATED)
async def create_tournament(call: Call, body: TournamentOrder) -> pb.Tournament:
    """Create a tournament, once for each key.

    Its name has up to 80 characters.

    Refusals: 409 `key_reused`.
    """
    terms = pb.TournamentTerms(**body.model_dump(exclude={"key"}))
    request = pb.CreateTournamentRequest(key=body.key, terms=terms)
    return (await _service(call).create_tournament(request)).tournament


@routes.add("POST /v1/staff/tournaments/{id}/cancellation")
async def cancel_tournament(call: Call) -> pb.Tournament:
    """Cancel a tournament that has not finished. No prize is paid.

    Refusals: 409 `tournament_over`.
    """
    request = pb.CancelTournamentRequest(tournament_id=call.path("id"))
    return (await _service(call).cancel_tournament(request)).tournament


def _service(call: Call) -> TournamentService:
    return as_staff(call, TournamentService)
