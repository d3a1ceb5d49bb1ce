"""The second factor of staff: setting it up, removing it, and requiring it of all."""

from http import HTTPStatus
from typing import Annotated, Any

import segno
from pydantic import Field

from pisti_contracts import second_factor_pb2 as pb
from pisti_contracts.interfaces import SecondFactorService
from pisti_contracts.staff_pb2 import StaffMember
from pisti_gateway.http.bodies import Body
from pisti_gateway.http.routing import Call
from pisti_gateway.http.schemas import Shape
from pisti_gateway.routes.staff.base import StaffRoutes, count_password_guess, token_of
from pisti_platform.messages import message_json

routes = StaffRoutes("members")

Code = Annotated[str, Field(max_length=64, description="The six digits that the app shows.")]


class SecondFactorBeginning(Body):
    password: str


class SecondFactorConfirmation(Body):
    code: Code


class SecondFactorRemoval(Body):
    password: str
    code: Code


class SecondFactorPolicy(Body):
    for_all: bool


class SecondFactorSecret(Shape):
    extends = pb.BeginSecondFactorResponse
    qr_code: str = Field(description="The `uri` as a picture: a `data:` address of an SVG.")


@routes.add("POST /v1/staff/me/second-factor", status=HTTPStatus.CREATED, answer=SecondFactorSecret)
async def begin_second_factor(call: Call, body: SecondFactorBeginning) -> dict[str, Any]:
    """Get a secret for an authenticator app. It counts once a code has confirmed it.

    Refusals: 403 `wrong_password`; 409 `second_factor_on`.
    """
    await count_password_guess(call)
    request = pb.BeginSecondFactorRequest(token=token_of(call), password=body.password)
    begun = await _service(call).begin_second_factor(request)
    picture = segno.make_qr(begun.uri).svg_data_uri(scale=4, light="#fff")
    return message_json(begun) | {"qr_code": picture}


@routes.add("PUT /v1/staff/me/second-factor")
async def confirm_second_factor(call: Call, body: SecondFactorConfirmation) -> StaffMember:
    """Turn the caller's second factor on. Their other sessions end.

    Refusals: 403 `wrong_second_factor`; 409 `second_factor_off`.
    """
    request = pb.ConfirmSecondFactorRequest(token=token_of(call), code=body.code)
    return (await _service(call).confirm_second_factor(request)).member


@routes.add("POST /v1/staff/me/second-factor/removal")
async def remove_second_factor(call: Call, body: SecondFactorRemoval) -> StaffMember:
    """Remove the caller's second factor, as for a new phone.

    Refusals: 403 `wrong_password`, `wrong_second_factor`; 409 `second_factor_off`.
    """
    await count_password_guess(call)
    request = pb.RemoveSecondFactorRequest(token=token_of(call), **dict(body))
    return (await _service(call).remove_second_factor(request)).member


@routes.add("PUT /v1/staff/second-factor-policy")
async def require_second_factor(call: Call, body: SecondFactorPolicy) -> None:
    """Require a second factor of all members, or stop requiring it.

    Until they have set one up, their other calls are refused with 403 `second_factor_required`.
    """
    request = pb.RequireSecondFactorRequest(token=token_of(call), for_all=body.for_all)
    await _service(call).require_second_factor(request)


def _service(call: Call) -> SecondFactorService:
    return call.backend.client(SecondFactorService)
