"""The WebSocket of a visitor, who has no account and so no line: the bulletin, and the counts."""

from contextlib import suppress
from http import HTTPStatus
from typing import Literal, NamedTuple

from aiohttp import web

from pisti_contracts.lobby_pb2 import Lobby
from pisti_gateway.backend import Backend
from pisti_gateway.bulletin import Bulletin
from pisti_gateway.http.bodies import Body, parse_object, validate
from pisti_gateway.http.routing import Access, Call, Routes
from pisti_gateway.http.schemas import Shape
from pisti_gateway.line.broadcast import Visitor
from pisti_gateway.line.frames import LineHeartbeatFrame, LineRefusalFrame
from pisti_gateway.websocket import handshake
from pisti_gateway.websocket.connection import Connection, take_over
from pisti_platform.refusals import Refusal

routes = Routes("Announcements")


class VisitorBulletinFrame(Shape):
    """Comes first, and on each change. It is as on a player's line."""

    type: Literal["bulletin"]
    id: None
    ask: int
    value: Bulletin


class VisitorLobbyFrame(Shape):
    """Comes while the lobby is watched. It is as on a player's line."""

    type: Literal["lobby"]
    id: None
    ask: int
    value: Lobby


class VisitorWatchFrame(Body):
    """Starts or ends the frames of the lobby's counts."""

    type: Literal["watch", "unwatch"]
    view: Literal["lobby"]


class VisitorFrames(Shape):
    """What passes over a visitor's socket, one JSON object a frame. Any other is passed over."""

    from_server: VisitorBulletinFrame | VisitorLobbyFrame | LineHeartbeatFrame | LineRefusalFrame
    from_client: VisitorWatchFrame


@routes.add(
    "GET /v1/bulletin/stream",
    access=Access.PUBLIC,
    status=HTTPStatus.SWITCHING_PROTOCOLS,
    answer=VisitorFrames,
)
async def stream_bulletin(call: Call) -> web.StreamResponse:
    """Open a WebSocket that sends the bulletin now, and on each change.

    It also sends the lobby's counts while they are watched. A player who is signed in gets the
    same on their line.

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
        self.backend.lobby_views.counts.remove_visitor(self.visitor)
        # They refer to each other, and a full collection is rare.
        self.visitor.connection = None

    async def receive(self, message: bytes) -> None:
        counts = self.backend.lobby_views.counts
        with suppress(Refusal):
            if validate(VisitorWatchFrame, parse_object(message)).type == "unwatch":
                counts.remove_visitor(self.visitor)
            elif self.visitor.connection:
                await counts.add_visitor(self.visitor)
