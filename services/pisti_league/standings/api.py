"""LeagueService: the gRPC calls for statistics, history, the week and the leaderboard."""

from pisti_contracts import league_pb2 as pb
from pisti_league.standings import history, leaderboard, table_effects, views
from pisti_platform.ids import is_id
from pisti_platform.refusals import invalid_field
from pisti_platform.storage.database import Database


def checked(account_id: str) -> str:
    if not is_id(account_id):
        raise invalid_field("account_id", "must be an account's id")
    return account_id


class LeagueApi:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get_standing(self, request: pb.GetStandingRequest) -> pb.GetStandingResponse:
        standing = await self._database.read(views.standing, checked(request.account_id))
        return pb.GetStandingResponse(standing=standing)

    async def list_matches(self, request: pb.ListMatchesRequest) -> pb.ListMatchesResponse:
        return await self._database.read(history.page, checked(request.account_id), request.paging)

    async def get_match(self, request: pb.GetMatchRequest) -> pb.GetMatchResponse:
        account_id = checked(request.account_id)
        return await self._database.read(history.match, account_id, request.table_id)

    async def get_week(self, request: pb.GetWeekRequest) -> pb.GetWeekResponse:
        week = await self._database.read(views.week, checked(request.account_id))
        return pb.GetWeekResponse(week=week)

    async def get_board(self, request: pb.GetBoardRequest) -> pb.GetBoardResponse:
        page = views.group_page if request.kind == pb.BOARD_KIND_GROUP else leaderboard.page
        return await self._database.read(page, checked(request.account_id), request.paging)

    async def get_table_effects(
        self, request: pb.GetTableEffectsRequest
    ) -> pb.GetTableEffectsResponse:
        return await self._database.read(table_effects.of_table, request.table_id)
