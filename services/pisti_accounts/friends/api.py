"""FriendsService: the gRPC calls for friends and friend requests."""

from collections.abc import Callable
from random import Random

from pisti_accounts.friends import friend_requests, store
from pisti_accounts.moment import Moment
from pisti_contracts import friends_pb2 as pb
from pisti_contracts.chat_pb2 import ListBlocksRequest
from pisti_contracts.interfaces import ChatService
from pisti_platform.ids import new_id
from pisti_platform.refusals import Unavailable
from pisti_platform.storage.database import Database, Transaction


class FriendsApi:
    def __init__(
        self, database: Database, chat: ChatService, now: Callable[[], Moment], random: Random
    ) -> None:
        self._database = database
        self._chat = chat
        self._now = now
        self._random = random

    async def list_friends(self, request: pb.ListFriendsRequest) -> pb.ListFriendsResponse:
        listed = await self._database.read(_list, request.account_id, self._now().now_ms)
        if listed.incoming:
            listed.ClearField("incoming")
            listed.incoming.extend(await self._from_the_unblocked(request.account_id))
        return listed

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

    async def _from_the_unblocked(self, account_id: str) -> list[pb.FriendRequest]:
        try:
            blocks = (await self._chat.list_blocks(ListBlocksRequest(account_id=account_id))).blocks
        except Unavailable:
            return []  # They can wait, and the rest of the list need not.
        blocked = [block.blocked_account_id for block in blocks]
        return await self._database.read(
            friend_requests.received, account_id, self._now().now_ms, blocked
        )


def _list(transaction: Transaction, account_id: str, now_ms: int) -> pb.ListFriendsResponse:
    return pb.ListFriendsResponse(
        friends=store.of(transaction, account_id, now_ms),
        incoming=friend_requests.received(transaction, account_id, now_ms),
        outgoing=friend_requests.sent(transaction, account_id, now_ms),
    )
