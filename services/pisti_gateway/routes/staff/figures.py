"""The operator's figures, as JSON and as CSV."""

from typing import Annotated

from aiohttp import web
from pydantic import Field

from pisti_contracts import figures_pb2 as pb
from pisti_contracts.interfaces import FiguresService
from pisti_gateway.http.bodies import Choice, Count, Query
from pisti_gateway.http.choices import one_of
from pisti_gateway.http.routing import Call
from pisti_gateway.routes.staff.base import StaffRoutes, download, token_of

routes = StaffRoutes("figures")

_A_DAY = "A date in Istanbul, as in 2026-04-23, or `today` or `yesterday`."


class FigureDays(Query):
    first_day: str = Field("", max_length=64, description=_A_DAY)
    last_day: str = Field("", max_length=64, description=_A_DAY)
    days: Count | None = Field(None, description="The range's length, in place of either end.")

    def range(self) -> pb.DayRange:
        return pb.DayRange(first_day=self.first_day, last_day=self.last_day, days=self.days)


class FigureSheet(FigureDays):
    table: Annotated[Choice, one_of("days", "chips", "cohorts")] = "days"


@routes.add("GET /v1/staff/figures")
async def get_figures(call: Call, query: FigureDays) -> pb.FiguresReport:
    """Players, retention, matches, waits, bots' seats and chips, day by day.

    The range has at most 1,100 days. Unless it is given, it is the last 30, with today.
    """
    request = pb.GetFiguresRequest(token=token_of(call), range=query.range())
    return (await call.backend.client(FiguresService).get_figures(request)).report


@routes.add("GET /v1/staff/figures.csv")
async def export_figures(call: Call, query: FigureSheet) -> web.Response:
    """One table of the same figures, as a CSV file."""
    request = pb.ExportFiguresRequest(token=token_of(call), range=query.range(), table=query.table)
    sheet = await call.backend.client(FiguresService).export_figures(request)
    return download(sheet.csv, "text/csv", sheet.file_name)
