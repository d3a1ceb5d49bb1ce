"""A player's chips."""

from pydantic import Field

from pisti_contracts import wallet_pb2 as pb
from pisti_contracts.interfaces import WalletService
from pisti_gateway.http.bodies import Count, Query
from pisti_gateway.http.routing import Call, Routes

routes = Routes("Chips")


class Page(Query):
    before: Count = Field(0, description="The `next_before` of the page before.")
    limit: Count = Field(0, description="Lines on a page: 50 unless given, and at most 200.")


def _wallet(call: Call) -> WalletService:
    return call.backend.client(WalletService)


@routes.add("GET /v1/wallet")
async def get_wallet(call: Call) -> pb.GetBalanceResponse:
    """The caller's chips: free to use, and staked now."""
    return await _wallet(call).get_balance(pb.GetBalanceRequest(account_id=call.account_id))


@routes.add("GET /v1/wallet/statement")
async def get_statement(call: Call, query: Page) -> pb.GetStatementResponse:
    """Every movement of the caller's chips, newest first."""
    request = pb.GetStatementRequest(account_id=call.account_id, **dict(query))
    return await _wallet(call).get_statement(request)


@routes.add("GET /v1/wallet/tables/{id}")
async def get_payout(call: Call) -> pb.GetPayoutResponse:
    """What one table cost and paid the caller."""
    request = pb.GetPayoutRequest(account_id=call.account_id, table_id=call.path("id"))
    return await _wallet(call).get_payout(request)


@routes.add("GET /v1/wallet/daily-bonus")
async def get_daily_bonus(call: Call) -> pb.DailyBonus:
    """Whether today's bonus can be claimed."""
    request = pb.GetDailyBonusRequest(account_id=call.account_id)
    return (await _wallet(call).get_daily_bonus(request)).bonus


@routes.add("POST /v1/wallet/daily-bonus")
async def claim_daily_bonus(call: Call) -> pb.ClaimDailyBonusResponse:
    """Claim today's bonus."""
    request = pb.ClaimDailyBonusRequest(account_id=call.account_id)
    return await _wallet(call).claim_daily_bonus(request)
