"""The calls for private rooms and invitations."""

from pisti_contracts import matchmaking_pb2 as pb
from pisti_contracts.friends_pb2 import GetFriendRequest
from pisti_matchmaking.api_base import ApiBase
from pisti_matchmaking.players.gate import check_session_id
from pisti_matchmaking.rooms import inviting
from pisti_matchmaking.rooms import store as rooms
from pisti_strategy.levels import Level
from pisti_table_link.options import check_options, require_one_of


class RoomsApi(ApiBase):
    async def create_room(self, request: pb.CreateRoomRequest) -> pb.CreateRoomResponse:
        check_options(request.players, request.rules, request.target)
        check_session_id(request.session_id)
        await self._gate.admit_among_people(request.account_id)
        await self._seating.claim_in_the_way(
            request.account_id, keep_practice=request.keep_practice
        )
        room = await self._database.write(rooms.create, self._now(), request)
        return pb.CreateRoomResponse(room=room)

    async def get_room(self, request: pb.GetRoomRequest) -> pb.GetRoomResponse:
        account_id = request.account_id
        asking_id = "" if request.unasked else account_id
        if asking_id:
            # It must not count as coming to a table that this answer does not name.
            await self._visit(asking_id, is_coming=False)
        room = await self._database.read(rooms.show, request.code, account_id)
        if room.table_id and not await self._seating.has_opened(room.table_id, asking_id):
            room = await self._database.read(rooms.show, request.code, account_id)
        return pb.GetRoomResponse(room=room)

    async def join_room(self, request: pb.JoinRoomRequest) -> pb.JoinRoomResponse:
        check_session_id(request.session_id)
        await self._gate.admit_among_people(request.account_id)
        await self._seating.claim_in_the_way(
            request.account_id, keep_practice=request.keep_practice
        )
        return pb.JoinRoomResponse(
            room=await self._database.write(rooms.join, self._now(), request)
        )

    async def swap_seats(self, request: pb.SwapSeatsRequest) -> pb.SwapSeatsResponse:
        await self._gate.admit_among_people(request.account_id)
        return pb.SwapSeatsResponse(room=await self._database.write(rooms.swap, request))

    async def free_seat(self, request: pb.FreeSeatRequest) -> pb.FreeSeatResponse:
        await self._gate.admit_among_people(request.account_id)
        await self._visit(request.account_id, is_coming=False)
        room = await self._database.write(rooms.free_seat, self._now(), request)
        return pb.FreeSeatResponse(room=room)

    async def take_over_room(self, request: pb.TakeOverRoomRequest) -> pb.TakeOverRoomResponse:
        await self._gate.admit_among_people(request.account_id)
        await self._visit(request.account_id, is_coming=False)
        return pb.TakeOverRoomResponse(room=await self._database.write(rooms.take_over, request))

    async def allow_onlookers(self, request: pb.AllowOnlookersRequest) -> pb.AllowOnlookersResponse:
        await self._gate.admit_among_people(request.account_id)
        room = await self._database.write(rooms.allow_onlookers, request)
        return pb.AllowOnlookersResponse(room=room)

    async def set_room_listing(
        self, request: pb.SetRoomListingRequest
    ) -> pb.SetRoomListingResponse:
        await self._gate.admit_among_people(request.account_id)
        await self._visit(request.account_id, is_coming=False)
        room = await self._database.write(rooms.set_listing, self._now(), request)
        return pb.SetRoomListingResponse(room=room)

    async def start_room(self, request: pb.StartRoomRequest) -> pb.StartRoomResponse:
        if request.HasField("bot_level"):
            require_one_of("bots", request.bot_level, Level)
        await self._gate.admit_among_people(request.account_id)
        room = await self._database.write(rooms.start, self._now(), request)
        await self._seating.require_open(room.table_id)
        return pb.StartRoomResponse(room=room)

    async def leave_room(self, request: pb.LeaveRoomRequest) -> pb.LeaveRoomResponse:
        await self._database.write(rooms.leave, self._now(), request.code, request.account_id)
        return pb.LeaveRoomResponse()

    async def invite_friend(self, request: pb.InviteFriendRequest) -> pb.InviteFriendResponse:
        sender_id = request.account_id
        await self._gate.admit_among_people(sender_id)
        friend = await self._friends.get_friend(
            GetFriendRequest(account_id=sender_id, friend_id=request.friend_id)
        )
        may_play = await self._gate.admits(friend.account_id)
        await self._database.write(
            inviting.send,
            self._now(),
            request,
            friend.account_id,
            may_play=may_play,
        )
        return pb.InviteFriendResponse()

    async def list_invitations(
        self, request: pb.ListInvitationsRequest
    ) -> pb.ListInvitationsResponse:
        return await self._database.read(inviting.listed, request.account_id)

    async def dismiss_invitation(
        self, request: pb.DismissInvitationRequest
    ) -> pb.DismissInvitationResponse:
        await self._database.write(inviting.dismiss, self._now(), request.account_id, request.code)
        return pb.DismissInvitationResponse()
