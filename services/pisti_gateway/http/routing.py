"""A route is a function. Its annotations say what it takes and gives, for us and for OpenAPI."""

from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from http import HTTPStatus
from typing import Any, Final, Self, TypeVar, get_type_hints

from aiohttp import web
from aiohttp.typedefs import Handler

from pisti_gateway.auth.sessions import Identity
from pisti_gateway.backend import Backend
from pisti_gateway.http import answers, bodies
from pisti_gateway.http.header_lists import elements
from pisti_gateway.http.in_time import in_time
from pisti_gateway.http.one_at_a_time import Turns
from pisti_gateway.http.turnstile import Turnstile
from pisti_platform import deadlines, tracing
from pisti_platform.refusals import Forbidden, Invalid, Unauthenticated

F = TypeVar("F", bound=Callable[..., Coroutine[Any, Any, object]])

# Browsers cannot set headers on a WebSocket, and a token in the URL would end up in logs.
_TOKEN_PROTOCOL: Final = "bearer."
_TABLE_PATH: Final = "/v1/tables/{id}"
# The deadline of routes that read a whole history. The web client waits 120 s for an export.
_LONG_SECONDS: Final = 110


class Access(Enum):
    PLAYER = auto()
    PUBLIC = auto()
    # Public, and under the stricter limit: each call hashes a password or makes an account.
    ENTRY = auto()
    # The route itself has the integrity service check a staff token.
    STAFF = auto()


@dataclass(frozen=True, slots=True)
class Call:
    backend: Backend
    _identity: Identity | None
    _path: Mapping[str, str]
    _request: web.Request | None
    # What to do once the answer has been sent. It is not done if the caller has gone.
    once_sent: list[Callable[[], None]] = field(default_factory=list)

    @classmethod
    def unasked(cls, backend: Backend, identity: Identity, path: Mapping[str, str]) -> Self:
        """A call that the player's line makes on their behalf."""
        return cls(backend, identity, path, None)

    @property
    def is_unasked(self) -> bool:
        """Then it is no sign that the player is there."""
        return self._request is None

    @property
    def request(self) -> web.Request:
        assert self._request is not None, "a view of the line has no request"
        return self._request

    @property
    def identity(self) -> Identity:
        assert self._identity, "a public route has no caller"
        return self._identity

    @property
    def account_id(self) -> str:
        return self.identity.account_id

    def path(self, name: str) -> str:
        # Bytes that are not UTF-8 arrive as lone surrogates, which protobuf refuses.
        return self._path[name].encode(errors="replace").decode()


class _Answer(web.Response):
    def __init__(self, status: int, body: bytes, once_sent: list[Callable[[], None]]) -> None:
        super().__init__(status=status, body=body, content_type="application/json")
        self._once_sent = once_sent

    async def write_eof(self, data: bytes = b"") -> None:
        await super().write_eof(data)  # It raises if the connection has closed.
        while self._once_sent:
            self._once_sent.pop()()


@dataclass(frozen=True, slots=True)
class Route:
    method: str
    path: str
    function: Callable[..., Coroutine[Any, Any, object]]
    tag: str
    access: Access
    status: HTTPStatus
    body: type[bodies.Body] | None
    query: type[bodies.Query] | None
    answer: type
    # Refuses a caller who has no business here, before any remark on their input.
    admit: Callable[[Call], Awaitable[object]] | None
    deadline_seconds: float
    # A player who cannot call it loses their seat, so it works while accounts is down.
    keeps_seat: bool
    # A banned player may call it.
    allow_banned: bool

    @property
    def methods(self) -> list[str]:
        return [self.method, "HEAD"] if self.method == "GET" else [self.method]

    def handler(self, backend: Backend, turnstile: Turnstile) -> Handler:
        name = f"{self.method} {self.path}"
        is_socket = self.status is HTTPStatus.SWITCHING_PROTOCOLS
        takes_turns = self.access is Access.PLAYER and self.method == "GET"
        goes_first = self.keeps_seat and self.path.startswith(_TABLE_PATH) and not is_socket
        turns = Turns()

        async def handle(request: web.Request) -> web.StreamResponse:
            with (
                deadlines.within(self.deadline_seconds),
                nullcontext() if is_socket else tracing.begin(name),
            ):
                if not goes_first:
                    await turnstile.enter()
                identity = await self._identify(request, backend)
                call = Call(backend, identity, request.match_info, request)
                try:
                    begin = partial(self.function, call, **await self._arguments(call))
                    work = turns.take(call.account_id, begin) if takes_turns else begin()
                    # A socket takes the connection over, which it must not do after an answer.
                    answer = await (work if is_socket else in_time(work))
                except Invalid:
                    if self.admit:
                        await self.admit(call)
                    raise
            if isinstance(answer, web.StreamResponse):
                return answer
            # Also when there is nothing to say, so that a client can parse every answer.
            body = b"{}" if answer is None else answers.encode(answer)
            return _Answer(self.status, body, call.once_sent)

        return handle

    async def _identify(self, request: web.Request, backend: Backend) -> Identity | None:
        limits = backend.limits
        if self.access is not Access.PLAYER:
            buckets = limits.entries if self.access is Access.ENTRY else limits.requests
            buckets.take(backend.addresses.of(request))
            return None
        try:
            identity = await backend.sessions.identify(
                _token(request), keeps_seat=self.keeps_seat, allow_banned=self.allow_banned
            )
        except (Unauthenticated, Forbidden):
            limits.requests.take(backend.addresses.of(request))
            raise
        limits.requests.take(identity.account_id)
        table_id = request.match_info["id"] if self.path.startswith(_TABLE_PATH) else ""
        backend.lobby.attendance.note_request(identity.account_id, table_id)
        return identity

    async def _arguments(self, call: Call) -> dict[str, Any]:
        arguments: dict[str, Any] = {}
        if self.body:
            arguments["body"] = bodies.validate(self.body, await bodies.read_object(call.request))
        if self.query:
            arguments["query"] = bodies.validate(self.query, dict(call.request.query))
        return arguments


class Routes(list[Route]):
    """A function takes a `Call`, and optionally `body` and `query`. Its docstring sums it up."""

    def __init__(self, tag: str, admit: Callable[[Call], Awaitable[object]] | None = None) -> None:
        super().__init__()
        self._tag = tag
        self._admit = admit

    def add(
        self,
        method_and_path: str,
        *,
        access: Access = Access.PLAYER,
        status: HTTPStatus = HTTPStatus.OK,
        answer: type | None = None,
        is_long: bool = False,
        keeps_seat: bool = False,
        allow_banned: bool = False,
    ) -> Callable[[F], F]:
        """`answer` describes what the function gives, where its annotation does not."""
        seconds = _LONG_SECONDS if is_long or access is Access.STAFF else deadlines.REQUEST_SECONDS

        def register(function: F) -> F:
            hints = get_type_hints(function)
            method, path = method_and_path.split()
            self.append(
                Route(
                    method=method,
                    path=path,
                    function=function,
                    tag=self._tag,
                    access=access,
                    status=status,
                    body=hints.get("body"),
                    query=hints.get("query"),
                    answer=answer or hints["return"],
                    admit=self._admit,
                    deadline_seconds=seconds,
                    keeps_seat=keeps_seat,
                    allow_banned=allow_banned,
                )
            )
            return function

        return register


def _token(request: web.Request) -> str:
    scheme, _, token = request.headers.get("Authorization", "").strip().partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    for protocol in elements(request, "Sec-WebSocket-Protocol"):
        if protocol.startswith(_TOKEN_PROTOCOL):
            return protocol.removeprefix(_TOKEN_PROTOCOL)
    return ""
