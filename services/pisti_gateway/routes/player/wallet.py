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
    """The caller's chips: free to use, and staked now.

    The welcome chips show from the moment of sign-up. If an outage holds them up, the answer is
    503.
    """
    return await _wallet(call).get_balance(pb.GetBalanceRequest(account_id=call.account_id))


@routes.add("GET /v1/wallet/statement")
async def get_statement(call: Call, query: Page) -> pb.GetStatementResponse:
    """Every movement of the caller's chips, newest first.

    Lines are numbered without gaps, so pages neither skip nor repeat one while new ones arrive.
    """
    request = pb.GetStatementRequest(account_id=call.account_id, **dict(query))
    return await _wallet(call).get_statement(request)


@routes.add("GET /v1/wallet/tables/{id}")
async def get_payout(call: Call) -> pb.GetPayoutResponse:
    """What one table cost and paid the caller.

    `status` is `held` until the wallet has heard the result, so a result screen asks again.

    Refusals: 404 `no_stake`.
    """
    request = pb.GetPayoutRequest(account_id=call.account_id, table_id=call.path("id"))
    return await _wallet(call).get_payout(request)


@routes.add("GET /v1/wallet/daily-bonus")
async def get_daily_bonus(call: Call) -> pb.DailyBonus:
    """Whether today's bonus can be claimed."""
    request = pb.GetDailyBonusRequest(account_id=call.account_id)
    return (await _wallet(call).get_daily_bonus(request)).bonus


@routes.add("POST /v1/wallet/daily-bonus")
async def claim_daily_bonus(call: Call) -> pb.ClaimDailyBonusResponse:
    """Claim today's bonus.

    Refusals: 403 `guest_account`, `no_daily_bonus`; 409 `bonus_claimed`.
    """
    request = pb.ClaimDailyBonusRequest(account_id=call.account_id)
    return await _wallet(call).claim_daily_bonus(request)
