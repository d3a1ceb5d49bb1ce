"""A player's own protection: the monthly limit, breaks and self-exclusion."""

from typing import Annotated

from pydantic import Field

from pisti_contracts import protection_pb2 as pb
from pisti_contracts.interfaces import ProtectionService
from pisti_gateway.http.bodies import Body, Count
from pisti_gateway.http.routing import Call, Routes

routes = Routes("Protection")


class LimitChoice(Body):
    # Required, so that a misspelt field cannot remove a limit.
    amount: Annotated[int, Field(ge=0, lt=2**63)] | None


class BreakChoice(Body):
    days: Count


class ExclusionChoice(Body):
    months: Count


@routes.add("GET /v1/me/protection")
async def get_protection(call: Call) -> pb.Protection:
    """The caller's limits, what was staked this month, and any break or exclusion."""
    request = pb.GetProtectionRequest(account_id=call.account_id)
    return (await call.backend.client(ProtectionService).get_protection(request)).protection


@routes.add("POST /v1/me/limit")
async def set_limit(call: Call, body: LimitChoice) -> pb.Protection:
    """Set the monthly limit, or with null remove it. Only tightening acts at once.

    The amount is from 0 to 10¹² chips. Setting the present amount again cancels a pending raise.
    """
    request = pb.SetOwnLimitRequest(account_id=call.account_id, amount=body.amount)
    return (await call.backend.client(ProtectionService).set_own_limit(request)).protection


@routes.add("POST /v1/me/break")
async def take_break(call: Call, body: BreakChoice) -> pb.Protection:
    """Take a break from staking. It cannot be cut short.

    `days` is one of the `choices` that `GET /v1/me/protection` gives.
    """
    request = pb.TakeBreakRequest(account_id=call.account_id, days=body.days)
    return (await call.backend.client(ProtectionService).take_break(request)).protection


@routes.add("POST /v1/me/exclusion")
async def self_exclude(call: Call, body: ExclusionChoice) -> pb.Protection:
    """Exclude oneself from staking. It cannot be cut short.

    `months` lies within the `choices` that `GET /v1/me/protection` gives.
    """
    request = pb.SelfExcludeRequest(account_id=call.account_id, months=body.months)
    return (await call.backend.client(ProtectionService).self_exclude(request)).protection
