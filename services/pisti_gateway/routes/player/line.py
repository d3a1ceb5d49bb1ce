"""The player's line: views and notices out, and what to watch in."""

from http import HTTPStatus
from typing import Any, NamedTuple

from aiohttp import web
from pydantic import Field

from pisti_gateway.backend import Backend
from pisti_gateway.http.bodies import Count, Query, parse_object, validate
from pisti_gateway.http.routing import Call, Routes
from pisti_gateway.line import causes
from pisti_gateway.line.frames import LineFrames, ReadFrame, UnwatchFrame, WatchFrame
from pisti_gateway.line.line import Line
from pisti_gateway.line.view import View
from pisti_gateway.line.views import ALWAYS_SENT, VIEWS
from pisti_gateway.line.watches import refusal_frame
from pisti_gateway.routes.player.notices import ReadNotices, mark_notices_read
from pisti_gateway.websocket import handshake
from pisti_gateway.websocket.connection import Connection, take_over
from pisti_platform import deadlines
from pisti_platform.bus.interface import Bus
from pisti_platform.refusals import Refusal, invalid_field

routes = Routes("The line")


class MissedNotices(Query):
    after: Count | None = Field(None, description="The last notice's seq, to get the later ones.")


@routes.add("GET /v1/me/stream", status=HTTPStatus.SWITCHING_PROTOCOLS, answer=LineFrames)
async def stream_line(call: Call, query: MissedNotices) -> web.StreamResponse:
    """Open the player's line.

    It is a WebSocket that sends whatever concerns the player, and counts as presence.

    Refusals: 409 `too_many_watches`; 429 `too_many_sockets`.
    """
    backend = call.backend
    if fault := handshake.fault_of(call.request):
        raise fault
    line = Line(backend, call.identity, query.after)
    backend.sockets.add(line, backend.addresses.of(call.request))
    if transport := take_over(call.request):
        most_frames = backend.limits.frames_per_second
        connection = Connection(transport, _App(line), backend.tasks, most_frames)
        # A countdown must not depend on the device's clock.
        line.open(connection, [line.heartbeat(backend.clock.now_ms())], 0)
        backend.lines.add(line, ALWAYS_SENT)
        if not backend.board.is_empty:
            backend.broadcast.send(line)
    else:
        backend.sockets.remove(line)
    return web.Response(status=HTTPStatus.SWITCHING_PROTOCOLS)


def subscribe(bus: Bus, backend: Backend) -> None:
    causes.observe(bus, backend.lines)


class _App(NamedTuple):
    """The far end of an open line."""

    line: Line

    def lost(self) -> None:
        line = self.line
        line.lines.remove(line)
        line.backend.lobby.attendance.note_leaving(line.identity.account_id)
        line.backend.sockets.remove(line)
        # They refer to each other, and a full collection is rare.
        line.connection = None

    async def receive(self, message: bytes) -> None:
        frame: dict[str, Any] = {}
        try:
            frame = parse_object(message)
            match frame.get("type"):
                case "watch":
                    self._watch(validate(WatchFrame, frame))
                case "unwatch":
                    self._unwatch(validate(UnwatchFrame, frame))
                case "read":
                    await self._mark_read(validate(ReadFrame, frame))
                case _:
                    raise invalid_field("type", "must be watch, unwatch or read")
        except Refusal as refusal:
            view, view_id = _text(frame.get("view")), _text(frame.get("id"))
            self.line.send(refusal_frame(refusal, view, view_id, self.line.ask))

    def _watch(self, frame: WatchFrame) -> None:
        line = self.line
        line.ask = max(line.ask, frame.ask)
        # It is watched even if this read is over the limit, so that no later change is missed.
        watch = line.watch(_view_in(frame), frame.id)
        line.backend.limits.requests.take(line.identity.account_id)
        watch.refresh()

    def _unwatch(self, frame: UnwatchFrame) -> None:
        view = _view_in(frame)
        if not view.is_always_sent and (watch := self.line.find(view, frame.id)):
            self.line.drop(watch)

    async def _mark_read(self, frame: ReadNotices) -> None:
        backend, identity = self.line.backend, self.line.identity
        backend.limits.requests.take(identity.account_id)
        body = ReadNotices(notice_ids=frame.notice_ids, up_to_seq=frame.up_to_seq)
        with deadlines.within(deadlines.REQUEST_SECONDS):
            await mark_notices_read(Call.unasked(backend, identity, {}), body)


def _view_in(frame: WatchFrame | UnwatchFrame) -> View:
    view = VIEWS[frame.view]
    if (view.id_name is None) != (frame.id is None):
        raise invalid_field("id", "is needed" if view.id_name else "must be null for this view")
    return view


def _text(value: object) -> str | None:
    return value if isinstance(value, str) else None
