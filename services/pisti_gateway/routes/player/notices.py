"""A player's inbox."""

from pydantic import Field

from pisti_contracts import inbox_pb2 as pb
from pisti_contracts.interfaces import InboxService
from pisti_gateway.backend import Backend
from pisti_gateway.http.bodies import Body, Count, Query
from pisti_gateway.http.routing import Call, Routes

routes = Routes("Notices")


class NoticeQuery(Query):
    cursor: str = Field("", max_length=64, description="A page's `next`.")
    limit: int = Field(20, ge=1, le=100)
    unread: bool = Field(False, description="Only the notices that have not been read.")


class ReadNotices(Body):
    notice_ids: list[str] = Field([], max_length=100)
    up_to_seq: Count = Field(0, description="Also every notice up to this `seq`.")


@routes.add("GET /v1/me/notices")
async def list_notices(call: Call, query: NoticeQuery) -> pb.NoticePage:
    """What the caller has been told, newest first.

    A notice holds facts and no sentence, so that a client can word it in the reader's language.
    """
    request = pb.ListNoticesRequest(
        account_id=call.account_id, cursor=query.cursor, limit=query.limit, unread_only=query.unread
    )
    return await named_notices(call.backend, request)


@routes.add("POST /v1/me/notices/read")
async def mark_notices_read(call: Call, body: ReadNotices) -> pb.MarkReadResponse:
    """Mark notices as read, on all of the caller's devices.

    A notice that is unknown, or read already, is passed over.
    """
    request = pb.MarkReadRequest(account_id=call.account_id, **dict(body))
    return await call.backend.client(InboxService).mark_read(request)


async def named_notices(backend: Backend, request: pb.ListNoticesRequest) -> pb.NoticePage:
    found = await backend.client(InboxService).list_notices(request)
    names = await backend.names.of(found.account_ids)
    for notice, name in zip(found.page.notices, names, strict=True):
        if name:
            notice.name = name
    return found.page
