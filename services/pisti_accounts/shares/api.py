"""ShareService: the gRPC calls for links to finished matches."""

from collections.abc import Callable
from random import Random

from pisti_accounts.moment import Moment
from pisti_accounts.shares import rules, store
from pisti_contracts import shares_pb2 as pb
from pisti_platform.storage.database import Database


class ShareApi:
    def __init__(self, database: Database, now: Callable[[], Moment], random: Random) -> None:
        self._database = database
        self._now = now
        self._random = random

    async def share_match(self, request: pb.ShareMatchRequest) -> pb.ShareMatchResponse:
        share_id = rules.share_id_of(self._random.randbytes(rules.ID_BYTES))
        share = await self._database.write(store.add, request, share_id, self._now().now_ms)
        return pb.ShareMatchResponse(share=share)

    async def get_share(self, request: pb.GetShareRequest) -> pb.GetShareResponse:
        share = await self._database.read(store.of_table, request.account_id, request.table_id)
        return pb.GetShareResponse(share=share)

    async def list_shares(self, request: pb.ListSharesRequest) -> pb.ListSharesResponse:
        return await self._database.read(store.page, request)

    async def withdraw_share(self, request: pb.WithdrawShareRequest) -> pb.WithdrawShareResponse:
        await self._database.write(
            store.withdraw, request.account_id, request.share_id, self._now().now_ms
        )
        return pb.WithdrawShareResponse()

    async def open_share(self, request: pb.OpenShareRequest) -> pb.OpenShareResponse:
        return await self._database.read(store.open_for_visitor, request.share_id, self._now())
