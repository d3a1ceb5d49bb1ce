"""The calls that find live tables."""

from typing import Final

from pisti_contracts import matchmaking_pb2 as pb
from pisti_matchmaking.api_base import ApiBase
from pisti_matchmaking.players.gate import ids_among
from pisti_matchmaking.watching import store
from pisti_platform.ids import is_id
from pisti_platform.refusals import invalid_field

_MOST_KEPT: Final = 10


class WatchingApi(ApiBase):
    async def list_seated(self, request: pb.ListSeatedRequest) -> pb.ListSeatedResponse:
        account_ids = ids_among("account_ids", request.account_ids)
        return await self._database.read(store.seated, account_ids)

    async def list_tables_to_feature(
        self, request: pb.ListTablesToFeatureRequest
    ) -> pb.ListTablesToFeatureResponse:
        if len(request.table_ids) > _MOST_KEPT:
            raise invalid_field("table_ids", f"may have at most {_MOST_KEPT} items")
        kept_ids = list(filter(is_id, request.table_ids))
        tables = await self._database.read(store.to_feature, kept_ids, self._now().now_ms)
        return pb.ListTablesToFeatureResponse(tables=tables)
