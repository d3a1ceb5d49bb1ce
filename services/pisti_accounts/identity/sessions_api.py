"""SessionsService: the gRPC calls with which a player sees and ends their sessions."""

from collections.abc import Callable
from typing import Final

from sqlalchemy import select

from pisti_accounts import schema
from pisti_accounts.friends import announcements
from pisti_accounts.identity import sessions, sign_ins, store
from pisti_accounts.moment import Moment
from pisti_contracts import sessions_pb2 as pb
from pisti_contracts.accounts_pb2 import SessionEnded
from pisti_platform.ids import made_at_ms
from pisti_platform.paging import Paging
from pisti_platform.refusals import NotFound
from pisti_platform.storage.database import Database, Transaction

_PAGING: Final = Paging(default_limit=20, max_limit=100)


class SessionsApi:
    def __init__(self, database: Database, now: Callable[[], Moment]) -> None:
        self._database = database
        self._now = now

    async def list_sessions(self, request: pb.ListSessionsRequest) -> pb.ListSessionsResponse:
        return await self._database.read(_list, request, self._now().now_ms)

    async def end_session(self, request: pb.EndSessionRequest) -> pb.EndSessionResponse:
        ended = await self._database.write(_end_one, request, self._now().now_ms)
        return pb.EndSessionResponse(ended=ended)

    async def end_other_sessions(
        self, request: pb.EndOtherSessionsRequest
    ) -> pb.EndOtherSessionsResponse:
        ended = await self._database.write(_end_others, request, self._now().now_ms)
        return pb.EndOtherSessionsResponse(ended_sessions=ended)


def _list(
    transaction: Transaction, request: pb.ListSessionsRequest, now_ms: int
) -> pb.ListSessionsResponse:
    table, account_id = schema.sessions, store.get(transaction, request.account_id).account_id
    own = select(table).filter_by(account_id=account_id).where(table.c.expires_at_ms > now_ms)
    rows, cursor = _PAGING.read_page(transaction, own, table.c.session_id, request)
    listed = pb.ListSessionsResponse(next=cursor)
    for row in rows:
        is_current, created_at_ms = row.session_id == request.session_id, made_at_ms(row.session_id)
        listed.sessions.add(
            session_id=row.session_id,
            device=row.device or None,
            current=is_current,
            created_at_ms=created_at_ms,
            last_used_at_ms=now_ms if is_current else max(created_at_ms, row.seen_ms, row.left_ms),
            expires_at_ms=row.expires_at_ms,
        )
    return listed


def _end_one(transaction: Transaction, request: pb.EndSessionRequest, now_ms: int) -> SessionEnded:
    account_id = store.get_locked(transaction, request.account_id).account_id
    session = sessions.find(transaction, request.session_id, now_ms)
    if session is None or session.account_id != account_id:
        raise NotFound("session_not_found", "You have no such session. It may have ended already.")
    (ended,) = sessions.end(transaction, session.session_id, now_ms)
    announcements.to_friends(transaction, account_id, now_ms)
    return ended


def _end_others(
    transaction: Transaction, request: pb.EndOtherSessionsRequest, now_ms: int
) -> list[SessionEnded]:
    account_id = store.get_locked(transaction, request.account_id).account_id
    # Or a session that has just been ended could end the one that ended it.
    if sessions.find(transaction, request.session_id, now_ms) is None:
        raise sessions.has_ended()
    return sign_ins.sign_out_others(transaction, account_id, request.session_id, now_ms)
