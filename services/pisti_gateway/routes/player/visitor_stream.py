"""The bulletin's WebSocket, for a visitor who has no account and so no line."""

from http import HTTPStatus
from typing import Literal, NamedTuple

from aiohttp import web

from pisti_gateway.backend import Backend
from pisti_gateway.bulletin import Bulletin
from pisti_gateway.http.routing import Access, Call, Routes
from pisti_gateway.http.schemas import Shape
from pisti_gateway.line.broadcast import Visitor
from pisti_gateway.line.frames import LineHeartbeatFrame
from pisti_gateway.websocket import handshake
from pisti_gateway.websocket.connection import Connection, take_over

routes = Routes("Announcements")


class VisitorBulletinFrame(Shape):
    """Comes first, and on each change. It is as on a player's line."""

    type: Literal["bulletin"]
    id: None
    ask: int
    value: Bulletin


class VisitorFrames(Shape):
    """What a visitor is sent, one JSON object a frame. Whatever they send is passed over."""

    from_server: VisitorBulletinFrame | LineHeartbeatFrame
    from_client: None


@routes.add(
    "GET /v1/bulletin/stream",
    access=Access.PUBLIC,
    status=HTTPStatus.SWITCHING_PROTOCOLS,
    answer=VisitorFrames,
)
async def stream_bulletin(call: Call) -> web.StreamResponse:
    """Open a WebSocket that sends the bulletin now, and on each change.

    A player who is signed in gets the same on their line.

    Refusals: 429 `too_many_sockets`.
    """
    backend = call.backend
    if fault := handshake.fault_of(call.request):
        raise fault
    visitor = backend.broadcast.admit(backend.addresses.of(call.request))
    if transport := take_over(call.request):
        page, most_frames = _Page(backend, visitor), backend.limits.frames_per_second
        visitor.open(Connection(transport, page, backend.tasks, most_frames), [], 0)
        backend.broadcast.send(visitor)
    else:
        backend.broadcast.release(visitor)
    return web.Response(status=HTTPStatus.SWITCHING_PROTOCOLS)


class _Page(NamedTuple):
    """The far end of a visitor's socket."""

    backend: Backend
    visitor: Visitor

    def lost(self) -> None:
        self.backend.broadcast.release(self.visitor)
        # They refer to each other, and a full collection is rare.
        self.visitor.connection = None

    async def receive(self, message: bytes) -> None:
        """There is nothing to ask for."""
