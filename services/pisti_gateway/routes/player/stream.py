"""A table's WebSocket: numbered events out, seeds and plays in."""

import time
from collections.abc import Coroutine
from contextlib import ExitStack
from functools import partial
from http import HTTPStatus
from typing import Any, Final, NamedTuple

import orjson
from aiohttp import web
from pydantic import Field

from pisti_contracts.table_link_pb2 import WatchRequest
from pisti_contracts.table_pb2 import HandleCardsRequest, PlayRequest
from pisti_gateway.backend import Backend
from pisti_gateway.http.bodies import COUNT_LIMIT, Count, Query, parse_object, validate
from pisti_gateway.http.in_time import in_time
from pisti_gateway.http.one_at_a_time import Turns
from pisti_gateway.http.problems import problem
from pisti_gateway.http.routing import Call, Routes
from pisti_gateway.routes.player import stream_answers, tables
from pisti_gateway.routes.player.stream_frames import Frames, GetFrame, ReadyFrame
from pisti_gateway.websocket import handshake
from pisti_gateway.websocket.connection import Connection, take_over
from pisti_gateway.websocket.sockets import Socket
from pisti_platform import deadlines, tracing
from pisti_platform.refusals import Refusal, invalid_field
from pisti_table_link.interface import Unwatch

_TURNS: Final = Turns()

routes = Routes("At a table", admit=tables.require_seat)


class Resume(Query):
    after: Count | None = Field(None, description="The last seq received, to get the rest.")


@routes.add(
    "GET /v1/tables/{id}/stream",
    status=HTTPStatus.SWITCHING_PROTOCOLS,
    answer=Frames,
    keeps_seat=True,
)
async def stream_table(call: Call, query: Resume) -> web.StreamResponse:
    """Open the table's WebSocket.

    A player who left may open it again once the match is over.

    Refusals: 403 `left_table`; 429 `too_many_sockets`.
    """
    backend = call.backend
    if fault := handshake.fault_of(call.request):
        await tables.require_seat(call)
        raise fault

    with ExitStack() as unless_opened:
        socket = Socket(call.identity, call.path("id"), backend.clock.steady_ms())
        backend.sockets.add(socket, backend.addresses.of(call.request))
        unless_opened.callback(backend.sockets.remove, socket)
        request = WatchRequest(
            table_id=call.path("id"),
            account_id=call.account_id,
            after_seq=query.after,
            json_only=True,
        )
        watch, unwatch = await backend.tables.watch(request, socket)
        unless_opened.callback(unwatch)
        socket.seated = tuple(watch.state.account_ids)
        state = orjson.dumps({"type": "state", "state": await tables.with_names(call, watch.state)})
        if transport := take_over(call.request):
            unless_opened.pop_all()
            player = _Player(backend, socket, unwatch)
            connection = Connection(
                transport, player, backend.tasks, backend.limits.frames_per_second
            )
            socket.open(connection, [*watch.missed_frames, state], watch.state.seq)
    return web.Response(status=HTTPStatus.SWITCHING_PROTOCOLS)


class _Player(NamedTuple):
    """The far end of an open socket."""

    backend: Backend
    socket: Socket
    unwatch: Unwatch

    def lost(self) -> None:
        self.unwatch()
        self.backend.sockets.remove(self.socket)
        # They refer to each other, and a full collection is rare.
        self.socket.connection = None

    def receive(self, message: bytes) -> Coroutine[Any, Any, None] | None:
        frame: dict[str, Any] = {}
        try:
            frame = parse_object(message)
            self.backend.limits.requests.take(self.socket.identity.account_id)
            if frame.get("type") == "play" and self._offer(frame):
                return None
        except Refusal as refusal:
            self.socket.send(_refusal(refusal, frame.get("request_id")))
            return None
        return self._carry_out(frame)

    def _offer(self, frame: dict[str, Any]) -> bool:
        """The cheap way, for a play that `tables.Play` is sure to accept. A span needs a task."""
        backend, socket, _ = self
        card, request_id, seq = frame.get("card"), frame.get("request_id"), frame.get("seq")
        if not (
            type(card) is str
            and type(request_id) is str
            and len(request_id) <= tables.MAX_REQUEST_ID
            and (seq is None or (type(seq) is int and 0 <= seq < COUNT_LIMIT))
            and (connection := socket.connection)
            and not tracing.is_on()
        ):
            return False
        request = PlayRequest(
            table_id=socket.table_id,
            account_id=socket.identity.account_id,
            card=card,
            request_id=request_id,
            seq=seq,
        )
        answer = partial(self._answer_play, connection, request_id, time.perf_counter())
        deadline = deadlines.after(deadlines.REQUEST_SECONDS)
        if is_taken := backend.tables.offer_play(request, deadline, answer):
            socket.awaits_answer = True
            connection.wait()
        return is_taken

    def _answer_play(
        self, connection: Connection, request_id: str, began: float, outcome: int | Refusal
    ) -> None:
        self.socket.awaits_answer = False
        if isinstance(outcome, Refusal):
            self.socket.send(_refusal(outcome, request_id))
        else:
            tables.PLAY_SECONDS.observe(time.perf_counter() - began)
            self.socket.send(_ack(request_id, outcome))
        connection.go_on()

    async def _carry_out(self, frame: dict[str, Any]) -> None:
        backend, socket, _ = self
        table_id, account_id = socket.table_id, socket.identity.account_id
        try:
            if frame.get("type") == "play":
                play = validate(tables.Play, frame)
                with deadlines.within(deadlines.REQUEST_SECONDS), tracing.begin("play frame"):
                    seq = (await tables.play_for(backend, table_id, account_id, play)).seq
                socket.send(_ack(play.request_id, seq))
            elif frame.get("type") == "ready":
                ready = validate(ReadyFrame, frame)
                with deadlines.within(deadlines.REQUEST_SECONDS), tracing.begin("ready frame"):
                    seq = (await tables.seed_for(backend, table_id, account_id, ready)).seq
                socket.send(_ack(ready.request_id, seq))
            elif frame.get("type") == "get":
                # Apart, so that a slow chat service holds up no play.
                backend.tasks.spawn(self._get(validate(GetFrame, frame)))
            elif frame.get("type") == "handling":
                request = HandleCardsRequest(table_id=table_id, account_id=account_id)
                await backend.tables.handle_cards(request)
            else:
                raise invalid_field("type", "must be play, ready, get or handling")
        except Refusal as refusal:
            socket.send(_refusal(refusal, frame.get("request_id")))

    async def _get(self, asked: GetFrame) -> None:
        backend, socket, _ = self
        begin = partial(stream_answers.answer, backend, socket.table_id, socket.identity, asked)
        try:
            with deadlines.within(deadlines.REQUEST_SECONDS), tracing.begin("get frame"):
                turn = socket.identity.account_id, asked.route
                socket.send(await in_time(_TURNS.take(turn, begin)))
        except Refusal as refusal:
            socket.send(_refusal(refusal, asked.request_id))


def _refusal(refusal: Refusal, request_id: object) -> bytes:
    answer = {"type": "refusal", "request_id": request_id if isinstance(request_id, str) else None}
    return orjson.dumps(problem(refusal) | answer)


def _ack(request_id: str, seq: int) -> bytes:
    return orjson.dumps({"type": "ack", "request_id": request_id, "seq": seq})
