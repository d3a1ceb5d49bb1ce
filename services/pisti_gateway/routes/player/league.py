"""A player's standing: statistics, past matches, the weekly league and the boards."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Literal

from pydantic import Field

from pisti_contracts import league_pb2 as pb
from pisti_contracts.interfaces import LeagueService
from pisti_contracts.tournaments_pb2 import Competitor
from pisti_gateway.http.bodies import Query
from pisti_gateway.http.routing import Call, Routes
from pisti_gateway.routes.player.tables import require_seat, with_names
from pisti_platform.refusals import NotFound, Unavailable

routes = Routes("Standing")


class ListPage(Query):
    cursor: str = Field("", max_length=64, description="A page's `next` or `previous`.")
    limit: int = Field(20, ge=1, le=100)

    def paging(self) -> pb.Paging:
        return pb.Paging(cursor=self.cursor, limit=self.limit)


class BoardPage(ListPage):
    around: Literal["me"] | None = None

    def paging(self) -> pb.Paging:
        return pb.Paging(cursor=self.cursor, limit=self.limit, around_me=bool(self.around))


async def fill_names(
    call: Call, named: Iterable[pb.PastSeat | pb.BoardRow | Competitor], account_ids: Sequence[str]
) -> None:
    for one, name in zip(named, await call.backend.names.of(account_ids), strict=True):
        if name:
            one.name = name


@routes.add("GET /v1/standing")
async def get_standing(call: Call) -> pb.Standing:
    """The caller's Sultan Points, rank, tier and statistics."""
    request = pb.GetStandingRequest(account_id=call.account_id)
    return (await call.backend.client(LeagueService).get_standing(request)).standing


@routes.add("GET /v1/matches")
async def list_matches(call: Call, query: ListPage) -> pb.MatchHistory:
    """The caller's matches, newest first.

    The other seats of a public table have no name here, so that none stands out as a bot's.
    """
    request = pb.ListMatchesRequest(account_id=call.account_id, paging=query.paging())
    found = await call.backend.client(LeagueService).list_matches(request)
    seats = (seat for match in found.history.matches for seat in match.seats)
    await fill_names(call, seats, found.account_ids)
    return found.history


@routes.add("GET /v1/matches/{id}")
async def get_match(call: Call) -> pb.PastMatch:
    """One of the caller's matches, with what it did to their Sultan Points.

    It is not found until the result has been counted, so a result screen asks again.

    Refusals: 404 `match_not_found`.
    """
    request = pb.GetMatchRequest(account_id=call.account_id, table_id=call.path("id"))
    found = await call.backend.client(LeagueService).get_match(request)
    await fill_names(call, found.match.seats, found.account_ids)
    # Only the table knows what its unmarked bots were called.
    with suppress(NotFound, Unavailable):
        shown = await with_names(call, await require_seat(call))
        for seat, occupant in zip(found.match.seats, shown["seats"], strict=True):
            if occupant["name"]:
                seat.name = occupant["name"]
    return found.match


@routes.add("GET /v1/league")
async def get_league_week(call: Call) -> pb.LeagueWeek:
    """The open week, the caller's place in it, and their past weeks.

    In the open week, `move` and `prize` say what would happen if it closed now.
    """
    request = pb.GetWeekRequest(account_id=call.account_id)
    return (await call.backend.client(LeagueService).get_week(request)).week


@routes.add("GET /v1/league/board")
async def get_group_board(call: Call, query: BoardPage) -> pb.Board:
    """The caller's group in the open week.

    It is empty until their first rated match of the week.
    """
    return await _board(call, pb.BOARD_KIND_GROUP, query)


@routes.add("GET /v1/leaderboard")
async def get_leaderboard(call: Call, query: BoardPage) -> pb.Board:
    """Everybody, by Sultan Points.

    Players who are level share a rank, and are listed in the order of their first rated match.
    """
    return await _board(call, pb.BOARD_KIND_ALL_TIME, query)


async def _board(call: Call, kind: pb.BoardKind.ValueType, query: BoardPage) -> pb.Board:
    request = pb.GetBoardRequest(account_id=call.account_id, kind=kind, paging=query.paging())
    found = await call.backend.client(LeagueService).get_board(request)
    await fill_names(call, found.board.rows, found.account_ids)
    return found.board
