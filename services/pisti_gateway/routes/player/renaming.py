"""Changing one's name."""

from functools import partial

from pydantic import Field

from pisti_contracts import names_pb2 as pb
from pisti_contracts.accounts_pb2 import Account
from pisti_contracts.interfaces import NamesService
from pisti_gateway import new_names
from pisti_gateway.backend import Backend
from pisti_gateway.http.bodies import Body
from pisti_gateway.http.routing import Call, Routes
from pisti_platform.bus.interface import Bus

routes = Routes("Accounts")


class NewName(Body):
    username: str
    password: str | None = Field(None, description="Only if the account has one.")


@routes.add("GET /v1/me/name")
async def get_renaming(call: Call) -> pb.GetRenamingResponse:
    """How many changes of name the caller has left."""
    request = pb.GetRenamingRequest(account_id=call.account_id)
    return await call.backend.client(NamesService).get_renaming(request)


@routes.add("PUT /v1/me/name")
async def rename(call: Call, body: NewName) -> Account:
    """Change the caller's name. From then on they sign in with the new one.

    A repeat succeeds, and changes nothing. Each call counts as a try of the password.

    Refusals: 403 `guest_account`, `renaming_off`, `wrong_password`, `recent_sign_in_needed`; 409
    `username_taken`, `renamed_too_often`; 422 `invalid_username`, `username_not_allowed`,
    `name_is_password`.
    """
    call.backend.limits.guesses.take(call.account_id)
    request = pb.RenameRequest(
        account_id=call.account_id, session_id=call.identity.session_id, **dict(body)
    )
    account = (await call.backend.client(NamesService).rename(request)).account
    new_names.drop_old(call.backend, call.account_id)
    return account


def subscribe(bus: Bus, backend: Backend) -> None:
    bus.observe(pb.AccountRenamed, partial(new_names.spread, backend))
