"""Sends each notice that a line has not had, oldest first."""

from typing import Final

from pisti_contracts import inbox_pb2 as pb
from pisti_gateway.http import answers
from pisti_gateway.line.line import Line
from pisti_gateway.line.watches import Watch
from pisti_gateway.routes.player.notices import named_notices
from pisti_platform.paging import every_page

_PAGE: Final = 100


async def send_new(watch: Watch, unread: pb.NoticePage) -> None:
    line, after = watch.line, watch.line.notice_seq
    if after is None:
        # The client asked for none of the past, but these came before the line's first read.
        new = [one for one in unread.notices if one.at_ms > line.opened_at_ms]
    else:
        new = [one for one in unread.notices if one.seq > after]
        # The others are read already, or are on further pages.
        if len(new) < unread.seq - after:
            new = [one for one in await _all_after(line, after) if one.seq <= unread.seq]
    line.notice_seq = unread.seq
    for notice in sorted(new, key=lambda one: one.seq):
        line.send(answers.encode({"type": "notice", "notice": notice}))


async def _all_after(line: Line, seq: int) -> list[pb.Notice]:
    async def page_at(cursor: str) -> pb.NoticePage:
        request = pb.ListNoticesRequest(
            account_id=line.identity.account_id, cursor=cursor, limit=_PAGE, after_seq=seq
        )
        return await named_notices(line.backend, request)

    pages = every_page("", page_at, lambda page: page.next)
    return [notice async for page in pages for notice in page.notices]
