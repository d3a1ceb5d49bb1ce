"""A round robin's cross table, and saying that one will miss a round."""

from pydantic import Field

from pisti_contracts import round_robins_pb2 as pb
from pisti_contracts.interfaces import RoundRobinService
from pisti_gateway.http.bodies import Body, Count
from pisti_gateway.http.routing import Call, Routes
from pisti_gateway.routes.player.league import fill_names

routes = Routes("Tournaments")


class Absence(Body):
    round: Count = Field(description="From 1.")


@routes.add("GET /v1/tournaments/{id}/cross-table")
async def get_cross_table(call: Call) -> pb.CrossTable:
    """A round robin's sides, best first, and all its rounds. Empty until the draw.

    `first`, `second`, `winner` and `bye` are seeds.

    Refusals: 404 `tournament_not_found`.
    """
    request = pb.GetCrossTableRequest(account_id=call.account_id, tournament_id=call.path("id"))
    found = await call.backend.client(RoundRobinService).get_cross_table(request)
    players = (player for side in found.cross_table.sides for player in side.players)
    await fill_names(call, players, found.account_ids)
    return found.cross_table


@routes.add("POST /v1/tournaments/{id}/absences")
async def announce_absence(call: Call, body: Absence) -> pb.CrossTable:
    """Give up the caller's seat in one round of a round robin. It cannot be taken back.

    In Tekli the opponent wins. In Eşli the partner plays on with a bot. Repeating the call is
    harmless.

    Refusals: 404 `tournament_not_found`, `fixture_not_found`; 409 `not_registered`,
    `fixture_started`, `tournament_over`.
    """
    request = pb.AnnounceAbsenceRequest(
        account_id=call.account_id, tournament_id=call.path("id"), round=body.round
    )
    await call.backend.client(RoundRobinService).announce_absence(request)
    return await get_cross_table(call)
