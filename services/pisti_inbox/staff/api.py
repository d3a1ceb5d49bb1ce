"""AnnouncementService and StaffMessageService."""

from random import Random

from pisti_contracts import announcements_pb2 as pb
from pisti_contracts import staff_messages_pb2 as messages_pb
from pisti_inbox.notices.api import check_account
from pisti_inbox.notices.rules.bounds import Bounds
from pisti_inbox.staff import announcements, messages
from pisti_platform.clock import Clock
from pisti_platform.ids import new_id
from pisti_platform.storage.database import Database


class AnnouncementApi:
    def __init__(self, database: Database, clock: Clock, random: Random) -> None:
        self._database = database
        self._clock = clock
        self._random = random

    async def get_announcements(
        self, request: pb.GetAnnouncementsRequest
    ) -> pb.GetAnnouncementsResponse:
        shown = await self._database.read(announcements.shown, self._clock.now_ms())
        return pb.GetAnnouncementsResponse(announcements=shown)

    async def announce(self, request: pb.AnnounceRequest) -> pb.AnnounceResponse:
        now_ms = self._clock.now_ms()
        fresh_id = new_id(now_ms, self._random)
        record = await self._database.write(announcements.add, now_ms, fresh_id, request)
        return pb.AnnounceResponse(record=record)

    async def withdraw_announcement(
        self, request: pb.WithdrawAnnouncementRequest
    ) -> pb.WithdrawAnnouncementResponse:
        record = await self._database.write(
            announcements.withdraw, self._clock.now_ms(), request.announcement_id
        )
        return pb.WithdrawAnnouncementResponse(record=record)

    async def list_announcements(
        self, request: pb.ListAnnouncementsRequest
    ) -> pb.ListAnnouncementsResponse:
        return await self._database.read(announcements.page, self._clock.now_ms(), request)


class StaffMessageApi:
    def __init__(self, database: Database, clock: Clock, bounds: Bounds) -> None:
        self._database = database
        self._clock = clock
        self._bounds = bounds

    async def send_staff_message(
        self, request: messages_pb.SendStaffMessageRequest
    ) -> messages_pb.SendStaffMessageResponse:
        check_account(request.account_id)
        notice = await self._database.write(
            messages.send, self._clock.now_ms(), request, self._bounds.places
        )
        return messages_pb.SendStaffMessageResponse(notice=notice)

    async def list_staff_messages(
        self, request: messages_pb.ListStaffMessagesRequest
    ) -> messages_pb.ListStaffMessagesResponse:
        check_account(request.account_id)
        return await self._database.read(messages.page, request)
