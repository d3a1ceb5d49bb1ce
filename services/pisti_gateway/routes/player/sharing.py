"""Making and withdrawing a link to a match, for one who sat there."""

from typing import Annotated

from pydantic import Field

from pisti_contracts import shares_pb2 as pb
from pisti_contracts.interfaces import ShareService
from pisti_contracts.table_pb2 import GetRecordRequest, GetSeatingRequest
from pisti_gateway.http.bodies import Body, Choice
from pisti_gateway.http.choices import one_of
from pisti_gateway.http.routing import Call, Routes
from pisti_gateway.routes.player.tables import require_seat

routes = Routes("Sharing", admit=require_seat)


class NewShare(Body):
    language: Annotated[Choice, one_of("tr", "en")] = Field(
        "tr", description="Of the preview that messengers show."
    )


@routes.add("POST /v1/tables/{id}/share")
async def share_match(call: Call, body: NewShare) -> pb.Share:
    """Make a link to a finished match. Asking again gives the same one, until it is withdrawn.

    Its page is `/s/{share_id}`, and that of one play is `/s/{share_id}/{hand}/{play}`.

    Refusals: 409 `match_not_over`, `no_record`, `log_unreadable`.
    """
    tables, table_id = call.backend.tables, call.path("id")
    record = await tables.get_record(
        GetRecordRequest(table_id=table_id, account_id=call.account_id)
    )
    seating = await tables.get_seating(GetSeatingRequest(table_id=table_id))
    request = pb.ShareMatchRequest(
        account_id=call.account_id,
        spec=seating.spec,
        outcome=seating.outcome,
        may_name_others=record.may_name_players,
        language=body.language,
    )
    return (await call.backend.client(ShareService).share_match(request)).share


@routes.add("GET /v1/tables/{id}/share")
async def get_share(call: Call) -> pb.GetShareResponse:
    """The caller's link to this match, if they have one."""
    request = pb.GetShareRequest(account_id=call.account_id, table_id=call.path("id"))
    found = await call.backend.client(ShareService).get_share(request)
    if not found.HasField("share"):
        await require_seat(call)
    return found


@routes.add("DELETE /v1/tables/{id}/share")
async def unshare_match(call: Call) -> None:
    """Withdraw the caller's link to this match, if they have one. Other players' links stay."""
    if share_id := (await get_share(call)).share.share_id:
        request = pb.WithdrawShareRequest(account_id=call.account_id, share_id=share_id)
        await call.backend.client(ShareService).withdraw_share(request)
