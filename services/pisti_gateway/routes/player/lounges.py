"""The lounges, where tables are staked. Their queues are joined as any other."""

from pisti_contracts import matchmaking_pb2 as pb
from pisti_gateway.http.routing import Call, Routes

routes = Routes("Lounges")


@routes.add("GET /v1/lounges")
async def list_lounges(call: Call) -> pb.ListLoungesResponse:
    """Each lounge, whether the caller may sit there, and if not, why."""
    request = pb.ListLoungesRequest(account_id=call.account_id)
    return await call.backend.matchmaking.list_lounges(request)
