"""ProtectionService: the gRPC calls for limits, breaks, exclusions and reserving a stake."""

from collections.abc import Callable
from typing import Final

from pisti_accounts.identity import views
from pisti_accounts.moment import Moment
from pisti_accounts.protection import store
from pisti_accounts.protection.rules.stake_conditions import Guards
from pisti_accounts.provider.naming import fill_in_account_id
from pisti_contracts import protection_pb2 as pb
from pisti_platform.refusals import invalid_field
from pisti_platform.storage.database import Database

_MOST_STAKES: Final = 1000


class ProtectionApi:
    def __init__(self, database: Database, now: Callable[[], Moment]) -> None:
        self._database = database
        self._now = now

    async def check_stake(self, request: pb.CheckStakeRequest) -> pb.CheckStakeResponse:
        await fill_in_account_id(self._database, request.stake, self._now().settings)
        is_vip = await self._database.read(store.check_stake, request.stake, self._now())
        return pb.CheckStakeResponse(vip=is_vip)

    async def check_stakes(self, request: pb.CheckStakesRequest) -> pb.CheckStakesResponse:
        if len(request.stakes) > _MOST_STAKES:
            raise invalid_field("stakes", f"may have at most {_MOST_STAKES} items")
        if any(stake.outside_id for stake in request.stakes):
            raise invalid_field("stakes", "must name their players by account_id")
        return await self._database.read(store.check_stakes, request.stakes, self._now())

    async def reserve_stake(self, request: pb.ReserveStakeRequest) -> pb.ReserveStakeResponse:
        await fill_in_account_id(self._database, request.stake, self._now().settings)
        reservation = await self._database.write(
            store.reserve_stake, request.table_id, request.stake, self._now()
        )
        return pb.ReserveStakeResponse(vip=reservation.vip)

    async def get_protection(self, request: pb.GetProtectionRequest) -> pb.GetProtectionResponse:
        await fill_in_account_id(self._database, request, self._now().settings)
        now = self._now()
        standing = await self._database.read(store.standing_of, request.account_id, now)
        return pb.GetProtectionResponse(
            protection=views.protection(standing, now),
            full_account_needed=standing.account.is_guest and now.settings.keeps_guests_apart,
        )

    async def set_own_limit(self, request: pb.SetOwnLimitRequest) -> pb.SetOwnLimitResponse:
        await fill_in_account_id(self._database, request, self._now().settings)
        amount = request.amount if request.HasField("amount") else None
        protection = await self._change(
            request.account_id, lambda guards, now: guards.with_own_limit(amount, now)
        )
        return pb.SetOwnLimitResponse(protection=protection)

    async def set_operator_limit(
        self, request: pb.SetOperatorLimitRequest
    ) -> pb.SetOperatorLimitResponse:
        await fill_in_account_id(self._database, request, self._now().settings)
        amount = request.amount if request.HasField("amount") else None
        protection = await self._change(
            request.account_id, lambda guards, now: guards.with_operator_limit(amount, now)
        )
        return pb.SetOperatorLimitResponse(protection=protection)

    async def take_break(self, request: pb.TakeBreakRequest) -> pb.TakeBreakResponse:
        await fill_in_account_id(self._database, request, self._now().settings)
        protection = await self._change(
            request.account_id, lambda guards, now: guards.with_break(request.days, now)
        )
        return pb.TakeBreakResponse(protection=protection)

    async def self_exclude(self, request: pb.SelfExcludeRequest) -> pb.SelfExcludeResponse:
        await fill_in_account_id(self._database, request, self._now().settings)
        protection = await self._change(
            request.account_id, lambda guards, now: guards.with_exclusion(request.months, now)
        )
        return pb.SelfExcludeResponse(protection=protection)

    async def report_spending(self, request: pb.ReportSpendingRequest) -> pb.ReportSpendingResponse:
        await fill_in_account_id(self._database, request.report, self._now().settings)
        now = self._now()
        standing = await self._database.write(store.report_spending, request.report, now)
        return pb.ReportSpendingResponse(protection=views.protection(standing, now))

    async def _change(
        self, account_id: str, change: Callable[[Guards, Moment], Guards]
    ) -> pb.Protection:
        now = self._now()
        after = await self._database.write(store.change_guards, account_id, change, now)
        return views.protection(after, now)
