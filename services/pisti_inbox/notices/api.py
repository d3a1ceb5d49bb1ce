"""InboxService: the gRPC calls that list notices and mark them read."""

from typing import Final

from pisti_contracts import inbox_pb2 as pb
from pisti_inbox.notices import store
from pisti_platform.ids import is_id
from pisti_platform.refusals import invalid_field
from pisti_platform.storage.database import Database

_MAX_IDS: Final = 100


class InboxApi:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def list_notices(self, request: pb.ListNoticesRequest) -> pb.ListNoticesResponse:
        check_account(request.account_id)
        return await self._database.read(store.page, request)

    async def mark_read(self, request: pb.MarkReadRequest) -> pb.MarkReadResponse:
        check_account(request.account_id)
        if len(request.notice_ids) > _MAX_IDS:
            raise invalid_field("notice_ids", f"must be at most {_MAX_IDS}")
        notice_ids = list(filter(is_id, request.notice_ids))
        unread = await self._database.write(
            store.mark_read, request.account_id, notice_ids, request.up_to_seq
        )
        return pb.MarkReadResponse(unread=unread)


def check_account(account_id: str) -> None:
    if not is_id(account_id):
        raise invalid_field("account_id", "must be an id, of 26 letters and digits")
