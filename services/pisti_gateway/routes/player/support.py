"""A player writes to support about anything but a match."""

from http import HTTPStatus

from pydantic import Field

from pisti_contracts import support_pb2 as pb
from pisti_contracts.interfaces import SupportService
from pisti_gateway.http.bodies import Body
from pisti_gateway.http.routing import Call, Routes
from pisti_gateway.routes.staff.base import Paged

routes = Routes("Support")


class SupportText(Body):
    text: str = Field(description="At most 2,000 characters.")


@routes.add("POST /v1/support-requests", status=HTTPStatus.CREATED, allow_banned=True)
async def write_to_support(call: Call, body: SupportText) -> pb.SupportRequest:
    """Write to support. Guests and banned players may too.

    The same text again, while it waits for an answer, gives the same request.

    Refusals: 404 `account_not_found`; 409 `too_many_support_requests`.
    """
    request = pb.WriteToSupportRequest(account_id=call.account_id, text=body.text)
    return (await call.backend.client(SupportService).write_to_support(request)).request


@routes.add("GET /v1/support-requests", allow_banned=True)
async def list_own_support_requests(call: Call, query: Paged) -> pb.ListOwnSupportRequestsResponse:
    """What the caller has written to support, with the answers, newest first."""
    request = pb.ListOwnSupportRequestsRequest(account_id=call.account_id, page=query.page())
    return await call.backend.client(SupportService).list_own_support_requests(request)
