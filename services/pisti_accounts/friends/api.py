"""FriendsService: the gRPC calls for friends and friend requests."""

from collections.abc import Callable
from random import Random

from pisti_accounts.friends import finding, friend_requests, store
from pisti_accounts.moment import Moment
from pisti_contracts import friends_pb2 as pb
from pisti_platform.ids import new_id
from pisti_platform.storage.database import Database, Transaction


class FriendsApi:
    def __init__(self, database: Database, now: Callable[[], Moment], random: Random) -> None:
        self._database = database
        self._now = now
        self._random = random

    async def list_friends(self, request: pb.ListFriendsRequest) -> pb.ListFriendsResponse:
        return await self._database.read(_list, request.account_id, self._now())

    async def get_friend(self, request: pb.GetFriendRequest) -> pb.GetFriendResponse:
        other_id = await self._database.read(store.get_other, request.account_id, request.friend_id)
        return pb.GetFriendResponse(account_id=other_id)

    async def befriend(self, request: pb.BefriendRequest) -> pb.BefriendResponse:
        now = self._now()
        request_id = new_id(now.now_ms, self._random)
        return await self._database.write(friend_requests.send, request, request_id, now)

    async def accept_friend(self, request: pb.AcceptFriendRequest) -> pb.AcceptFriendResponse:
        friend_id = await self._database.write(
            friend_requests.accept, request.account_id, request.request_id, self._now()
        )
        return pb.AcceptFriendResponse(friend_id=friend_id)

    async def dismiss_friend(self, request: pb.DismissFriendRequest) -> pb.DismissFriendResponse:
        await self._database.write(
            friend_requests.dismiss, request.account_id, request.request_id, self._now().now_ms
        )
        return pb.DismissFriendResponse()

    async def unfriend(self, request: pb.UnfriendRequest) -> pb.UnfriendResponse:
        await self._database.write(
            store.remove, request.account_id, request.friend_id, self._now().now_ms
        )
        return pb.UnfriendResponse()

    async def find_players(self, request: pb.FindPlayersRequest) -> pb.FindPlayersResponse:
        return await self._database.read(finding.find, request)


def _list(transaction: Transaction, account_id: str, moment: Moment) -> pb.ListFriendsResponse:
    return pb.ListFriendsResponse(
        friends=store.of(transaction, account_id, moment),
        incoming=friend_requests.received(transaction, account_id, moment.now_ms),
        outgoing=friend_requests.sent(transaction, account_id, moment.now_ms),
    )
