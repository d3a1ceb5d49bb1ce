"""The call that lists the lounges. Their queues are joined as any other."""

from pisti_contracts import matchmaking_pb2 as pb
from pisti_matchmaking.api_base import ApiBase
from pisti_matchmaking.lounges import rules as lounges
from pisti_matchmaking.maintenance import rules as maintenance_rules
from pisti_matchmaking.maintenance import store as maintenance


class LoungesApi(ApiBase):
    async def list_lounges(self, request: pb.ListLoungesRequest) -> pb.ListLoungesResponse:
        settings = self._now().settings
        every = lounges.all_lounges(settings).values()
        async with self._lounge_lists.turn():
            described = await self._admission.describe(request.account_id, every)
        if on := await self._database.read(maintenance.current):
            for lounge in (one for one in described if one.may_sit):
                lounge.may_sit = False
                lounge.refusal.CopyFrom(maintenance_rules.obstacle(on, lounge.id))
        return pb.ListLoungesResponse(
            lounges=described,
            friends_kept_apart=settings.keep_friends_apart,
            former_friend_hours=settings.former_friend_hours if settings.keep_friends_apart else 0,
        )
