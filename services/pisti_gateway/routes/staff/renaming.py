"""Giving a player another name."""

from pydantic import Field

from pisti_contracts.accounts_pb2 import Account
from pisti_contracts.interfaces import NamesService
from pisti_contracts.names_pb2 import ImposeNameRequest
from pisti_gateway import new_names
from pisti_gateway.http.bodies import Body
from pisti_gateway.http.routing import Call
from pisti_gateway.routes.staff.base import StaffRoutes, as_staff

routes = StaffRoutes("players")


class NameOrder(Body):
    username: str | None = Field(None, description="Left out, a nickname such as a guest gets.")


@routes.add("PUT /v1/staff/players/{id}/name")
async def rename_player(call: Call, body: NameOrder) -> Account:
    """Give a player another name. They are told, and can still sign in with the old one.

    Refusals: 404 `account_not_found`; 409 `username_taken`; 422 `invalid_username`,
    `username_not_allowed`.
    """
    request = ImposeNameRequest(account_id=call.path("id"), username=body.username)
    account = (await as_staff(call, NamesService).impose_name(request)).account
    new_names.drop_old(call.backend, account.account_id)
    return account
