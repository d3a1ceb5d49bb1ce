"""What every staff route is built on.

A staff token is no player's token. The gateway only passes it on: the integrity service checks it,
and the role, on every call.
"""

from collections.abc import Awaitable, Callable
from types import SimpleNamespace
from typing import Any, Final, TypeVar, cast

from aiohttp import web
from google.protobuf.message import Message
from pydantic import Field

from pisti_contracts import staff_pb2 as pb
from pisti_contracts.interfaces import StaffService
from pisti_gateway.http.bodies import Query
from pisti_gateway.http.routing import Access, Call, F, Routes
from pisti_platform.rpc.methods import Method, call_name, unary_methods

T = TypeVar("T")

# Staff know a player by the id, so a page waits little for a name.
NAMES_WAIT_SECONDS: Final = 0.5


def token_of(call: Call) -> str:
    scheme, _, token = call.request.headers.get("Authorization", "").strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" and token.isascii() else ""


async def identify(call: Call) -> pb.StaffMember:
    return (await staff_service(call).identify(pb.IdentifyRequest(token=token_of(call)))).member


async def count_password_guess(call: Call) -> None:
    """Or whoever finds a session open could try passwords without end."""
    call.backend.limits.guesses.take(f"staff password {(await identify(call)).username}")


class StaffRoutes(Routes):
    def __init__(self, tag: str) -> None:
        super().__init__(f"Staff: {tag}", admit=identify)

    def add(self, method_and_path: str, **options: Any) -> Callable[[F], F]:
        return super().add(method_and_path, access=Access.STAFF, **options)


def as_staff(call: Call, interface: type[T]) -> T:
    """Another service, reached through the integrity service: it takes no staff call from us."""

    def stub(method: Method) -> Callable[[Message], Awaitable[Message]]:
        async def relay(request: Message) -> Message:
            relayed = pb.RelayRequest(
                token=token_of(call),
                call=call_name(interface, method.name),
                request=request.SerializeToString(),
            )
            return method.response.FromString((await staff_service(call).relay(relayed)).response)

        return relay

    return cast(T, SimpleNamespace(**{m.attribute: stub(m) for m in unary_methods(interface)}))


def download(body: bytes, content_type: str, file_name: str) -> web.Response:
    headers = {"Content-Disposition": f'attachment; filename="{file_name}"'}
    return web.Response(body=body, content_type=content_type, charset="utf-8", headers=headers)


class Paged(Query):
    cursor: str = Field("", max_length=64, description="An earlier answer's `next`.")
    limit: int = Field(50, ge=1, le=200)

    def page(self) -> pb.Page:
        return pb.Page(cursor=self.cursor, limit=self.limit)


def staff_service(call: Call) -> StaffService:
    return call.backend.client(StaffService)
