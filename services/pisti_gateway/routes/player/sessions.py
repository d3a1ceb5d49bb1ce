"""Where the player is signed in."""

from pydantic import Field

from pisti_contracts import sessions_pb2 as pb
from pisti_contracts.interfaces import SessionsService
from pisti_gateway.http.bodies import Query
from pisti_gateway.http.routing import Call, Routes

routes = Routes("Accounts")


class SessionPage(Query):
    cursor: str = Field("", max_length=64, description="An earlier answer's `next`.")
    limit: int = Field(20, ge=1, le=100)


@routes.add("GET /v1/me/sessions")
async def list_sessions(call: Call, query: SessionPage) -> pb.ListSessionsResponse:
    """The caller's open sessions, newest first."""
    request = pb.ListSessionsRequest(
        account_id=call.account_id, session_id=call.identity.session_id, **dict(query)
    )
    return await _sessions(call).list_sessions(request)


@routes.add("DELETE /v1/me/sessions/{session_id}")
async def end_session(call: Call) -> None:
    """End one of the caller's sessions, as if it had signed out.

    Refusals: 404 `session_not_found`.
    """
    session_id = call.path("session_id").strip().lower()
    request = pb.EndSessionRequest(account_id=call.account_id, session_id=session_id)
    call.backend.sessions.end((await _sessions(call).end_session(request)).ended)


@routes.add("DELETE /v1/me/sessions")
async def end_other_sessions(call: Call) -> None:
    """End all of the caller's sessions but this one."""
    request = pb.EndOtherSessionsRequest(
        account_id=call.account_id, session_id=call.identity.session_id
    )
    for ended in (await _sessions(call).end_other_sessions(request)).ended_sessions:
        call.backend.sessions.end(ended)


def _sessions(call: Call) -> SessionsService:
    return call.backend.client(SessionsService)
