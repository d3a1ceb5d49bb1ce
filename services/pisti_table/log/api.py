"""MatchLogService. It reads the stored log and never a live table, so it needs no lease."""

from sqlalchemy import select

from pisti_contracts import table_pb2 as pb
from pisti_matchlog.entries import Entry
from pisti_matchlog.examination import examine, is_over
from pisti_matchlog.past import list_plays, past_state
from pisti_platform.ids import is_id, shard_of
from pisti_platform.refusals import Conflict, NotFound
from pisti_platform.storage.database import Database, Transaction
from pisti_table.log import store
from pisti_table.schema import matches


class MatchLogApi:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def examine_log(self, request: pb.ExamineLogRequest) -> pb.ExamineLogResponse:
        entries, projected = await self._read(request.table_id)
        report, steps = examine(entries, has_ended=_has_ended(projected))
        report.projection_agrees = bool(steps) and projected == store.summary(steps[-1].after)
        return report

    async def get_past_state(self, request: pb.GetPastStateRequest) -> pb.GetPastStateResponse:
        entries = await self._log_once_over(request.table_id, "A seat's cards")
        return pb.GetPastStateResponse(state=past_state(entries, request.position, request.seat))

    async def list_plays(self, request: pb.ListPlaysRequest) -> pb.ListPlaysResponse:
        return list_plays(await self._log_once_over(request.table_id, "The deals"))

    async def _read(self, table_id: str) -> tuple[list[Entry], dict[str, object] | None]:
        return await self._database.part_of(shard_of(table_id)).read(_stored, table_id)

    async def _log_once_over(self, table_id: str, secrets: str) -> list[Entry]:
        entries, projected = await self._read(table_id)
        if not is_over(entries, has_ended=_has_ended(projected)):
            raise Conflict("match_not_over", f"{secrets} are shown once the match is over.")
        return entries


def _has_ended(projected: dict[str, object] | None) -> bool:
    return projected is not None and projected["ended_at_ms"] is not None


def _stored(
    transaction: Transaction, table_id: str
) -> tuple[list[Entry], dict[str, object] | None]:
    """The log and its projected row, from one snapshot."""
    if not is_id(table_id) or not (entries := store.read_log(transaction, table_id)):
        raise NotFound("match_not_found", "There is no match with that table id.")
    row = transaction.execute(select(matches).where(matches.c.table_id == table_id)).first()
    return entries, row._asdict() if row else None
