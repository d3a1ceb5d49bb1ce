"""MembershipService: the gRPC calls for VIP, XP and cosmetics."""

from collections.abc import Callable

from pisti_accounts.identity import store as accounts_store
from pisti_accounts.identity import views
from pisti_accounts.membership import store as membership_store
from pisti_accounts.moment import Moment
from pisti_accounts.provider.naming import fill_in_account_id
from pisti_contracts import membership_pb2 as pb
from pisti_platform.storage.database import Database


class MembershipApi:
    def __init__(self, database: Database, now: Callable[[], Moment]) -> None:
        self._database = database
        self._now = now

    async def set_vip(self, request: pb.SetVipRequest) -> pb.SetVipResponse:
        await fill_in_account_id(self._database, request, self._now().settings)
        now = self._now()
        account = await self._database.write(membership_store.set_vip, request, now)
        return pb.SetVipResponse(account=views.account(account, now))

    async def report_xp(self, request: pb.ReportXpRequest) -> pb.ReportXpResponse:
        await fill_in_account_id(self._database, request.report, self._now().settings)
        now = self._now()
        account = await self._database.write(membership_store.report_xp, request.report, now.now_ms)
        return pb.ReportXpResponse(account=views.account(account, now))

    async def get_wardrobe(self, request: pb.GetWardrobeRequest) -> pb.GetWardrobeResponse:
        await fill_in_account_id(self._database, request, self._now().settings)
        account = await self._database.read(accounts_store.get, request.account_id)
        return pb.GetWardrobeResponse(wardrobe=views.wardrobe(account, self._now()))

    async def choose_cosmetics(
        self, request: pb.ChooseCosmeticsRequest
    ) -> pb.ChooseCosmeticsResponse:
        await fill_in_account_id(self._database, request, self._now().settings)
        now = self._now()
        account = await self._database.write(membership_store.choose_cosmetics, request, now)
        return pb.ChooseCosmeticsResponse(account=views.account(account, now))
