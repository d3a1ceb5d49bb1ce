"""The one-time link with which staff get a player back into their account."""

from http import HTTPStatus

from pisti_contracts import recovery_pb2 as pb
from pisti_contracts.interfaces import RecoveryAdminService
from pisti_gateway.http.routing import Call
from pisti_gateway.routes.staff.base import StaffRoutes, as_staff

routes = StaffRoutes("players")


@routes.add("POST /v1/staff/players/{id}/password-reset", status=HTTPStatus.CREATED)
async def make_reset_link(call: Call) -> pb.MakeResetLinkResponse:
    """Make a one-time link that opens the account, in place of any earlier one from staff.

    `POST /v1/password-resets` takes its `code`. Until then nothing changes, but that the player
    gets a notice.

    Refusals: 404 `account_not_found`; 409 `account_closed`.
    """
    request = pb.MakeResetLinkRequest(account_id=call.path("id"))
    return await as_staff(call, RecoveryAdminService).make_reset_link(request)


@routes.add("DELETE /v1/staff/players/{id}/password-reset")
async def withdraw_reset_link(call: Call) -> pb.WithdrawResetLinkResponse:
    """Withdraw the link, as when it went to the wrong person.

    Refusals: 404 `account_not_found`.
    """
    request = pb.WithdrawResetLinkRequest(account_id=call.path("id"))
    return await as_staff(call, RecoveryAdminService).withdraw_reset_link(request)
