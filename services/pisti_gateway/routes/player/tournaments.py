"""Tournaments, for players. Admins have theirs in staff/tournaments.py."""

from typing import Annotated

from pydantic import Field

from pisti_contracts import tournaments_pb2 as pb
from pisti_contracts.interfaces import TournamentService
from pisti_gateway.http.bodies import Body, Choice
from pisti_gateway.http.choices import one_of
from pisti_gateway.http.routing import Call, Routes
from pisti_gateway.routes.player.league import BoardPage, ListPage, fill_names

routes = Routes("Tournaments")


class TournamentPage(ListPage):
    show: Annotated[Choice, one_of("open", "past", "mine", "invited")] = "open"


class EntryChoice(Body):
    """For an Eşli knock-out or round robin. With neither, the system finds a partner."""

    invite_partner: bool = False
    pair_code: str | None = Field(None, max_length=64)


@routes.add("GET /v1/tournaments")
async def list_tournaments(call: Call, query: TournamentPage) -> pb.TournamentList:
    """Tournaments that are open or past, or the caller's own.

    Open ones come soonest first, and the others latest first. `mine` are those that the caller has
    entered, and `invited` those that they hold or were invited to. One that is `invited_only` is
    shown to nobody else, and its routes answer others with `tournament_not_found`.
    """
    request = pb.ListTournamentsRequest(
        account_id=call.account_id, show=query.show, paging=query.paging()
    )
    found = await _service(call).list_tournaments(request)
    await fill_names(call, _partners(*found.list.tournaments), found.account_ids)
    await fill_names(call, hosts(*found.list.tournaments), found.host_ids)
    return found.list


@routes.add("GET /v1/tournaments/{id}")
async def get_tournament(call: Call) -> pb.Tournament:
    """A tournament, with the caller's entry.

    Refusals: 404 `tournament_not_found`.
    """
    return await read_tournament(call, call.path("id"))


async def read_tournament(call: Call, tournament_id: str) -> pb.Tournament:
    request = pb.GetTournamentRequest(account_id=call.account_id, tournament_id=tournament_id)
    found = await _service(call).get_tournament(request)
    await fill_names(call, _partners(found.tournament), found.account_ids)
    await fill_names(call, hosts(found.tournament), found.host_ids)
    return found.tournament


@routes.add("POST /v1/tournaments/{id}/entry")
async def enter_tournament(call: Call, body: EntryChoice) -> pb.Tournament:
    """Register.

    For an Eşli knock-out or round robin, one partner sends `invite_partner` and the other sends the
    `pair_code` that this gives. Repeating the call is harmless.

    Refusals: 403 `account_banned`, `guest_account`, `on_break`, `self_excluded`; 404
    `tournament_not_found`, `pair_code_not_found`; 409 `registration_closed`, `tournament_full`,
    `already_paired`.
    """
    await _service(call).register(
        pb.RegisterRequest(account_id=call.account_id, tournament_id=call.path("id"), **dict(body))
    )
    return await get_tournament(call)


@routes.add("DELETE /v1/tournaments/{id}/entry")
async def withdraw_from_tournament(call: Call) -> pb.Tournament:
    """Withdraw, before the start.

    A round robin can also be left while it runs. The caller then gives up their remaining matches.

    Refusals: 409 `tournament_started`, `tournament_over`.
    """
    request = pb.WithdrawRequest(account_id=call.account_id, tournament_id=call.path("id"))
    await _service(call).withdraw(request)
    return await get_tournament(call)


@routes.add("POST /v1/tournaments/{id}/check-in")
async def check_in(call: Call) -> pb.Tournament:
    """Say that the caller is here for a knock-out, or a round robin of one evening.

    Refusals: 403 `account_banned`, `guest_account`, `on_break`, `self_excluded`; 409
    `not_registered`, `check_in_closed`.
    """
    request = pb.CheckInRequest(account_id=call.account_id, tournament_id=call.path("id"))
    await _service(call).check_in(request)
    return await get_tournament(call)


@routes.add("GET /v1/tournaments/{id}/places")
async def list_places(call: Call, query: BoardPage) -> pb.TournamentPlaces:
    """The entrants, best first."""
    request = pb.ListPlacesRequest(
        account_id=call.account_id, tournament_id=call.path("id"), paging=query.paging()
    )
    found = await _service(call).list_places(request)
    await fill_names(call, (row.player for row in found.places.rows), found.account_ids)
    return found.places


@routes.add("GET /v1/tournaments/{id}/bracket")
async def get_bracket(call: Call) -> pb.Bracket:
    """A knock-out's teams and matches. Empty until the draw.

    `first`, `second` and `winner` are seeds. The winners of slots 2n and 2n + 1 meet in slot n of
    the next round.
    """
    return (await read_bracket(call)).bracket


async def read_bracket(call: Call) -> pb.GetBracketResponse:
    request = pb.GetBracketRequest(account_id=call.account_id, tournament_id=call.path("id"))
    found = await _service(call).get_bracket(request)
    players = (player for team in found.bracket.teams for player in team.players)
    await fill_names(call, players, found.account_ids)
    return found


def hosts(*tournaments: pb.Tournament) -> list[pb.Competitor]:
    return [one.host for one in tournaments if one.HasField("host")]


def _service(call: Call) -> TournamentService:
    return call.backend.client(TournamentService)


def _partners(*tournaments: pb.Tournament) -> list[pb.Competitor]:
    return [one.entry.partner for one in tournaments if one.entry.HasField("partner")]
