"""Links to matches: opening one, and a player's own."""

from typing import Any

import orjson
from pydantic import Field

from pisti_contracts import shares_pb2 as pb
from pisti_contracts.interfaces import ShareService
from pisti_contracts.table_pb2 import Mode as ModeEnum
from pisti_gateway.http.choices import Mode
from pisti_gateway.http.routing import Access, Call, Routes
from pisti_gateway.http.schemas import Shape
from pisti_gateway.routes.player.tables import MatchRecord
from pisti_gateway.routes.staff.base import Paged
from pisti_gateway.sharing.opening import open_link
from pisti_platform.messages import enum_word

routes = Routes("Sharing")


class SharedMatch(Shape):
    share_id: str
    record: MatchRecord
    seats: list[pb.SharedSeat]
    seat: int = Field(description="That of the player who made the link.")
    mode: Mode
    totals: list[int] = Field(min_length=2, max_length=2, description="By side.")
    ended_at_ms: int
    voided: bool = Field(description="Support voided the match, so it counts for nothing.")


@routes.add("GET /v1/shared/{share_id}", access=Access.PUBLIC, answer=SharedMatch)
async def get_shared_match(call: Call) -> dict[str, Any]:
    """A shared match, with the record that proves its deal. It holds no chat and no other id.

    Refusals: 404 `share_not_found`; 409 `log_unreadable`.
    """
    share, seats, record_json, voided = await open_link(call.backend, call.path("share_id"))
    return {
        "share_id": share.share_id,
        "record": orjson.Fragment(record_json),
        "seats": seats,
        "seat": share.seat,
        "mode": enum_word(ModeEnum.DESCRIPTOR, share.mode),
        "totals": list(share.totals),
        "ended_at_ms": share.ended_at_ms,
        "voided": voided,
    }


@routes.add("DELETE /v1/shared/{share_id}", allow_banned=True)
async def withdraw_share(call: Call) -> None:
    """Withdraw one of the caller's links for good. It succeeds if the link is gone already.

    Refusals: 403 `not_your_share`.
    """
    request = pb.WithdrawShareRequest(account_id=call.account_id, share_id=call.path("share_id"))
    await call.backend.client(ShareService).withdraw_share(request)


@routes.add("GET /v1/me/shares")
async def list_shares(call: Call, query: Paged) -> pb.ListSharesResponse:
    """The caller's links, newest first."""
    request = pb.ListSharesRequest(
        account_id=call.account_id, cursor=query.cursor, limit=query.limit
    )
    return await call.backend.client(ShareService).list_shares(request)
