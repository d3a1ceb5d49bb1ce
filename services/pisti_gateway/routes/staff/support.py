"""The queue of what players have written to support."""

from typing import Annotated

from pydantic import Field

from pisti_contracts import support_pb2 as pb
from pisti_contracts.interfaces import SupportService
from pisti_gateway.http.bodies import Choice
from pisti_gateway.http.choices import one_of
from pisti_gateway.http.routing import Call
from pisti_gateway.routes.staff.base import Paged, StaffRoutes, token_of
from pisti_gateway.routes.staff.cases import DisputeAnswer

routes = StaffRoutes("support")


class SupportQueue(Paged):
    status: Annotated[Choice, one_of("open", "answered", "all")] = "open"
    account_id: str = Field("", max_length=64, description="Only this player's.")


@routes.add("GET /v1/staff/support-requests")
async def list_support_requests(call: Call, query: SupportQueue) -> pb.ListSupportRequestsResponse:
    """What players have written to support. Open ones come oldest first, the rest newest first."""
    request = pb.ListSupportRequestsRequest(
        token=token_of(call), status=query.status, account_id=query.account_id, page=query.page()
    )
    return await call.backend.client(SupportService).list_support_requests(request)


@routes.add("POST /v1/staff/support-requests/{id}/answer")
async def answer_support_request(call: Call, body: DisputeAnswer) -> pb.StaffSupportRequest:
    """Answer a request. The player gets a notice, and is not told who answered.

    Refusals: 404 `support_request_not_found`; 409 `support_request_answered`.
    """
    request = pb.AnswerSupportRequestRequest(
        token=token_of(call), request_id=call.path("id"), **dict(body)
    )
    return (await call.backend.client(SupportService).answer_support_request(request)).request
