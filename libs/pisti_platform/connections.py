"""How long an HTTP connection may keep us waiting, and how many there may be.

aiohttp bounds neither, so its protocol is extended here. docs/api.md states the limits.
"""

import asyncio
import math
from collections import defaultdict, deque
from collections.abc import Callable
from http import HTTPStatus
from typing import Any, Final

from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError, LineTooLong
from prometheus_client import Counter

from pisti_platform import problem_details

HEAD_SECONDS: Final = 10
BODY_SECONDS: Final = 10
# Longer than the minute that most proxies keep theirs, so that it is the proxy that closes.
IDLE_SECONDS: Final = 65
UNREAD_SECONDS: Final = 30

# When the port is full, one connection in so many goes, so that the search for them is rare.
_EVICTED_SHARE: Final = 16
# Parsing a thousand requests in one turn of the loop would hold up all else for 100 ms.
_READS_A_TURN: Final = 32

DROPPED = Counter("pisti_connections_dropped", "HTTP connections that we cut off", ["reason"])


class Connections:
    """Those of one port. Waits are counted in sweeps, so a pause of ours costs a client nothing."""

    def __init__(self, room: Callable[[], int], idle_seconds: float = IDLE_SECONDS) -> None:
        """`room` gives the most that may be open now."""
        self.idle_seconds = idle_seconds
        self._room = room
        # In the order in which their present waits began.
        self._open: dict[Connection, None] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._reads_this_turn = 0
        self._put_off: deque[Connection] = deque()

    def __len__(self) -> int:
        return len(self._open)

    def add(self, connection: "Connection") -> None:
        room = self._room()
        if len(self._open) >= room:
            self._evict(len(self._open) - room + 1 + room // _EVICTED_SHARE)
        if len(self._open) >= room:
            detail = "The server has no room for a connection. Try again in a moment."
            connection.refuse(HTTPStatus.SERVICE_UNAVAILABLE, "unavailable", detail)
            connection.drop("full")
            return
        self._open[connection] = None
        self._keep_sweeping()

    def renew(self, connection: "Connection") -> None:
        if connection in self._open:
            del self._open[connection]
            self._open[connection] = None

    def remove(self, connection: "Connection") -> None:
        self._open.pop(connection, None)

    def read_in_turn(self, connection: "Connection") -> None:
        if self._reads_this_turn >= _READS_A_TURN:
            self._put_off.append(connection)
            return
        if not self._reads_this_turn:
            asyncio.get_running_loop().call_soon(self._next_turn)
        self._reads_this_turn += 1
        connection.parse_unread()

    def sweep(self) -> None:
        """Counts one second against each connection that keeps us waiting."""
        for connection in list(self._open):
            connection.count_second()

    def _next_turn(self) -> None:
        self._reads_this_turn = 0
        while self._put_off and self._reads_this_turn < _READS_A_TURN:
            self.read_in_turn(self._put_off.popleft())

    def _keep_sweeping(self) -> None:
        if self._open and not self._timer:
            self._timer = asyncio.get_running_loop().call_later(1, self._on_timer)

    def _on_timer(self) -> None:
        self._timer = None
        self._keep_sweeping()
        self.sweep()

    def _evict(self, count: int) -> None:
        """The oldest of whoever has the most. Idle ones are counted apart from unfinished ones,
        as behind a proxy a flood has the same peer as the players."""
        held: defaultdict[tuple[object, bool], int] = defaultdict(int)
        ranked: list[tuple[int, int, Connection]] = []
        for connection in reversed(self._open):
            if not connection.is_being_served:
                held[group := (connection.peer, connection.is_idle)] += 1
                ranked.append((held[group], len(ranked), connection))
        for _, _, connection in sorted(ranked, reverse=True)[:count]:
            connection.drop("evicted")


class Connection(web.RequestHandler):
    __slots__ = (
        "_connections",
        "_link",
        "_unread",
        "_unsent",
        "_waited",
        "_will_close",
        "is_idle",
        "peer",
    )

    def __init__(self, server: web.Server, connections: Connections) -> None:
        super().__init__(
            server,
            loop=asyncio.get_running_loop(),
            access_log=None,  # type: ignore[arg-type]
            keepalive_timeout=2 * connections.idle_seconds + UNREAD_SECONDS,
            # It would unpack even a body that was refused. The gateway unpacks what it reads.
            auto_decompress=False,
            # It would round timers up to a whole second, and thousands would go at once.
            timeout_ceil_threshold=math.inf,
        )
        self._connections = connections
        self._waited = self._unsent = 0
        self._unread = b""
        self._will_close = False
        # Answered, and nothing has come since.
        self.is_idle = False
        self.peer: object = None

    @property
    def is_being_served(self) -> bool:
        request = self._current_request
        return request is not None and request.content.is_eof()

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        # aiohttp forgets a transport that it closes, which stays open until all is sent.
        self._link: asyncio.Transport = transport
        self.peer = self.peername and self.peername[0]
        self._connections.add(self)

    def connection_lost(self, exc: BaseException | None) -> None:
        self._unread = b""
        self._connections.remove(self)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._will_close:
            return
        if self.is_idle and data:
            self._begin_wait(is_idle=False)
        # aiohttp calls this itself with no data, to go on with what it holds.
        if self._unread or not data:
            data, self._unread = self._unread + data, b""
            super().data_received(data)
        else:
            self._unread = data
            self._connections.read_in_turn(self)

    def eof_received(self) -> None:
        self.parse_unread()

    def parse_unread(self) -> None:
        if data := self._unread:
            self._unread = b""
            if not self._will_close:
                super().data_received(data)

    async def finish_response(
        self, request: web.BaseRequest, resp: web.StreamResponse, start_time: float | None
    ) -> tuple[web.StreamResponse, bool]:
        self._begin_wait(is_idle=request.content.is_eof())
        if not request.content.is_eof():
            # The rest of the body is thrown away unparsed. Closing at once would reset the
            # connection, and the client could lose the answer.
            self._will_close = True
            resp.force_close()
        finished = await super().finish_response(request, resp, start_time)
        if self._will_close and self.transport and not self.transport.is_closing():
            self.transport.write_eof()
        return finished

    def handle_error(
        self,
        request: web.BaseRequest,
        status: int = 500,
        exc: BaseException | None = None,
        message: str | None = None,
    ) -> web.StreamResponse:
        """aiohttp would log what is not HTTP, and quote the line, which can hold a token."""
        if not isinstance(exc, HttpProcessingError):
            return super().handle_error(request, status, exc, message)
        if isinstance(exc, LineTooLong):
            detail = f"The target and each header may have at most {self.max_field_size} bytes."
        else:
            detail = f"This is not valid HTTP: {exc.message.splitlines()[0].partition(':')[0]}"
        body = problem_details.body(HTTPStatus.BAD_REQUEST, "malformed_request", detail)
        response = problem_details.response(body)
        response.force_close()
        return response

    def count_second(self) -> None:
        unsent, was_unsent = self._link.get_write_buffer_size(), self._unsent
        self._unsent = unsent
        if self.is_being_served or unsent != was_unsent:
            self._waited = 0
            return
        self._waited += 1
        if unsent:
            if self._waited >= UNREAD_SECONDS:
                self.drop("unread")
        elif self.is_idle:
            if self._waited > self._connections.idle_seconds:
                self.drop("idle")
        elif self._current_request:
            # Whoever reads a body gives up sooner, and says why.
            if self._waited > HEAD_SECONDS + BODY_SECONDS:
                self.drop("slow")
        elif self._waited > HEAD_SECONDS:
            if not self._will_close:
                detail = f"The request's head did not arrive within {HEAD_SECONDS} s."
                self.refuse(HTTPStatus.REQUEST_TIMEOUT, "request_timeout", detail)
            self.drop("slow")

    def refuse(self, status: HTTPStatus, code: str, detail: str) -> None:
        if not self._link.is_closing():
            self._link.write(problem_details.last_message(status, code, detail))

    def drop(self, reason: str) -> None:
        DROPPED.labels(reason).inc()
        self._connections.remove(self)
        if not self._link.get_write_buffer_size():
            self._link.close()
        else:
            self._link.abort()

    def _begin_wait(self, *, is_idle: bool) -> None:
        self.is_idle = is_idle
        self._waited = 0
        self._connections.renew(self)
