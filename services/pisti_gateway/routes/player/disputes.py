"""A player's complaints about a match, and support's answers."""

from http import HTTPStatus

from pydantic import Field

from pisti_contracts import disputes_pb2 as pb
from pisti_contracts.interfaces import DisputeService
from pisti_gateway.http.bodies import Body
from pisti_gateway.http.routing import Call, Routes
from pisti_gateway.routes.staff.base import Paged

routes = Routes("Disputes")


class Complaint(Body):
    table_id: str
    text: str = Field(description="What went wrong, in at most 2,000 characters.")


class OwnDisputes(Paged):
    table_id: str = ""


@routes.add("POST /v1/disputes", status=HTTPStatus.CREATED)
async def open_dispute(call: Call, body: Complaint) -> pb.Dispute:
    """Dispute a match of the caller's that is over.

    The text has at most 2,000 characters.

    Refusals: 404 `match_not_found`; 409 `match_not_over`, `dispute_exists`, `too_many_disputes`.
    """
    request = pb.OpenDisputeRequest(account_id=call.account_id, **dict(body))
    return (await call.backend.client(DisputeService).open_dispute(request)).dispute


@routes.add("GET /v1/disputes")
async def list_own_disputes(call: Call, query: OwnDisputes) -> pb.ListOwnDisputesResponse:
    """The caller's disputes with their answers, newest first."""
    request = pb.ListOwnDisputesRequest(
        account_id=call.account_id, table_id=query.table_id, page=query.page()
    )
    return await call.backend.client(DisputeService).list_own_disputes(request)
