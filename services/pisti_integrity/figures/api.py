"""FiguresService: the gRPC calls for reading and exporting the figures."""

from pisti_contracts import figures_pb2 as pb
from pisti_integrity.figures import store
from pisti_integrity.figures.rules import sheets
from pisti_integrity.figures.rules.day_range import read_range
from pisti_integrity.staff.staff_auth import StaffAuth
from pisti_integrity.texts import one_of
from pisti_platform.calendar import day_of


class FiguresApi:
    def __init__(self, auth: StaffAuth) -> None:
        self._auth = auth

    async def get_figures(self, request: pb.GetFiguresRequest) -> pb.GetFiguresResponse:
        async with self._auth.acting(request.token, "read_figures"):
            return pb.GetFiguresResponse(report=await self._report(request.range))

    async def export_figures(self, request: pb.ExportFiguresRequest) -> pb.ExportFiguresResponse:
        async with self._auth.acting(request.token, "export_figures"):
            table = one_of(request.table, sheets.TABLES, "table")
            report = await self._report(request.range)
            return pb.ExportFiguresResponse(
                csv=sheets.as_csv(report, table),
                file_name=f"pisti-{table}-{report.first_day}-{report.last_day}.csv",
            )

    async def _report(self, asked: pb.DayRange) -> pb.FiguresReport:
        today = day_of(self._auth.clock.now_ms())
        return await self._auth.database.read(store.read_report, read_range(asked, today), today)
