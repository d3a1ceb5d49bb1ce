"""The coach's opinion of a finished match."""

from pisti_contracts.bots_pb2 import AnalyseRequest
from pisti_contracts.interfaces import CoachService
from pisti_contracts.table_pb2 import GetRecordRequest
from pisti_gateway.http.routing import Call, Routes
from pisti_gateway.routes.player.tables import require_seat
from pisti_strategy.coach.report import Analysis

routes = Routes("The coach")


@routes.add("GET /v1/tables/{id}/analysis", answer=Analysis)
async def get_analysis(call: Call) -> bytes:
    """The caller's cards in a finished match, each with the best one and a reason.

    A card that a time-out or a bot played for the caller is marked, and left out of the totals.

    Refusals: 409 `match_not_over`, `no_record`; 429 `coach_busy`.
    """
    asked = GetRecordRequest(table_id=call.path("id"), account_id=call.account_id)
    record = await call.backend.tables.get_record(asked)
    seat = list((await require_seat(call)).account_ids).index(call.account_id)
    request = AnalyseRequest(record_json=record.json, seat=seat, unchosen=record.unchosen)
    return (await call.backend.client(CoachService).analyse(request)).json
