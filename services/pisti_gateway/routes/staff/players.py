"""What staff do to an account: look it up, ban it, and give it VIP or chips."""

from typing import Annotated

from pydantic import Field

from pisti_contracts import account_admin_pb2 as pb
from pisti_contracts import wallet_pb2
from pisti_contracts.accounts_pb2 import Account
from pisti_contracts.chat_review_pb2 import ChatRecord, GetChatRecordRequest, PardonRequest
from pisti_contracts.interfaces import (
    AccountAdminService,
    ChatReviewService,
    MembershipService,
    WalletService,
)
from pisti_contracts.membership_pb2 import SetVipRequest
from pisti_gateway.http.bodies import Body, Count, Query
from pisti_gateway.http.routing import Call
from pisti_gateway.routes.player.wallet import Page
from pisti_gateway.routes.staff.base import StaffRoutes, as_staff

routes = StaffRoutes("players")

Instant = Annotated[int, Field(ge=0, lt=253_370_764_800_000, description="Before the year 9999.")]
Key = Annotated[
    str, Field(min_length=1, max_length=100, description="A repeat of a key has no effect.")
]


class PlayerSearch(Query):
    query: str = Field(max_length=200, description="A name, or an account id.")


class BanOrder(Body):
    reason: str = Field(description="The player is shown this.")
    hours: Count | None = Field(None, description="For good, unless given.")


class VipOrder(Body):
    until_ms: Instant


class GrantOrder(Body):
    key: Key
    amount: Count
    note: str = Field("", description="The player is shown this.")


@routes.add("GET /v1/staff/players")
async def find_player(call: Call, query: PlayerSearch) -> pb.AccountStanding:
    """An account with its limits, breaks and bans.

    Refusals: 404 `account_not_found`.
    """
    request = pb.FindAccountRequest(query=query.query)
    return (await as_staff(call, AccountAdminService).find_account(request)).standing


@routes.add("GET /v1/staff/players/{id}/statement")
async def get_players_statement(call: Call, query: Page) -> wallet_pb2.GetStatementResponse:
    """Every movement of a player's chips, newest first."""
    request = wallet_pb2.GetStatementRequest(account_id=call.path("id"), **dict(query))
    return await as_staff(call, WalletService).get_statement(request)


@routes.add("GET /v1/staff/players/{id}/chat")
async def get_chat_record(call: Call) -> ChatRecord:
    """A player's running mute, recent offences and refused lines."""
    request = GetChatRecordRequest(account_id=call.path("id"))
    return (await as_staff(call, ChatReviewService).get_chat_record(request)).record


@routes.add("PUT /v1/staff/players/{id}/ban")
async def ban_player(call: Call, body: BanOrder) -> pb.AccountStanding:
    """Ban an account, in place of any earlier ban. Its sessions end.

    A ban lasts 1 to 876,000 `hours`, or for good. Its `reason` has up to 500 characters.
    """
    request = pb.BanAccountRequest(account_id=call.path("id"), **dict(body))
    standing = (await as_staff(call, AccountAdminService).ban_account(request)).standing
    if standing.HasField("ban"):
        # Ahead of the event, so that the ban holds here by the time that staff see it.
        began = pb.BanBegan(account_id=standing.account.account_id, until_ms=standing.ban.until_ms)
        call.backend.sessions.begin_ban(began)
    return standing


@routes.add("DELETE /v1/staff/players/{id}/ban")
async def lift_ban(call: Call) -> pb.AccountStanding:
    """Lift an account's ban."""
    request = pb.LiftBanRequest(account_id=call.path("id"))
    return (await as_staff(call, AccountAdminService).lift_ban(request)).standing


@routes.add("POST /v1/staff/players/{id}/pardon")
async def pardon_player(call: Call) -> None:
    """End an account's silence in chat, and forget its offences."""
    request = PardonRequest(account_id=call.path("id"))
    await as_staff(call, ChatReviewService).pardon(request)


@routes.add("PUT /v1/staff/players/{id}/vip")
async def set_vip(call: Call, body: VipOrder) -> Account:
    """Set when VIP ends. A time in the past ends it now."""
    request = SetVipRequest(account_id=call.path("id"), until_ms=body.until_ms)
    return (await as_staff(call, MembershipService).set_vip(request)).account


@routes.add("POST /v1/staff/players/{id}/grants")
async def grant_chips(call: Call, body: GrantOrder) -> wallet_pb2.GrantResponse:
    """Give a player chips, once for each key.

    The amount is from 1 to 1,000,000,000. The player sees the `note`, of up to 200 characters.

    Refusals: 409 `key_reused`.
    """
    request = wallet_pb2.GrantRequest(
        key=body.key,
        account_id=call.path("id"),
        amount=body.amount,
        note=body.note,
    )
    return await as_staff(call, WalletService).grant(request)
