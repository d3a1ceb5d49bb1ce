"""Taking a grant of chips back."""

from typing import Annotated

from pydantic import Field

from pisti_contracts import wallet_pb2 as pb
from pisti_contracts.interfaces import WalletService
from pisti_gateway.http.bodies import Body, Count
from pisti_gateway.http.routing import Call
from pisti_gateway.routes.staff.base import StaffRoutes, as_staff
from pisti_gateway.routes.staff.players import Key
from pisti_platform.refusals import invalid_field

routes = StaffRoutes("players")


class ReversalOrder(Body):
    line: Annotated[Count, Field(ge=1)] | None = Field(
        None, description="The grant's `number` in the player's statement."
    )
    key: Key | None = Field(None, description="In place of `line`: the key that staff gave it.")
    note: str = Field("", description="The player is shown this.")


@routes.add("POST /v1/staff/players/{id}/reversals")
async def reverse_grant(call: Call, body: ReversalOrder) -> pb.ReverseGrantResponse:
    """Take a grant back, once, whether staff or a store gave it.

    The free balance never goes below zero: `written_off` is what could not be taken. The player
    sees the `note`, of up to 200 characters.

    Refusals: 404 `grant_not_found`; 409 `not_reversible`.
    """
    if (body.line is None) == (body.key is None):
        raise invalid_field("line", "give either the grant's line or its key")
    request = pb.ReverseGrantRequest(account_id=call.path("id"), **dict(body))
    return await as_staff(call, WalletService).reverse_grant(request)
