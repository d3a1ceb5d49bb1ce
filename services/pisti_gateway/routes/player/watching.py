"""Watching a table at which others play."""

from contextlib import ExitStack
from http import HTTPStatus
from typing import Any, NamedTuple

import orjson
from aiohttp import web

from pisti_contracts import table_pb2 as pb
from pisti_gateway.backend import Backend
from pisti_gateway.http.choices import LoungeId, Players, Rules, Target
from pisti_gateway.http.routing import Call, Routes
from pisti_gateway.http.schemas import Shape
from pisti_gateway.routes.player.tables import with_names
from pisti_gateway.routes.player.watch_frames import OnlookerFrames
from pisti_gateway.watching.onlooker import Onlooker
from pisti_gateway.watching.rules import may_watch
from pisti_gateway.websocket import handshake
from pisti_gateway.websocket.connection import Connection, take_over
from pisti_gateway.websocket.sockets import Closing
from pisti_platform.admission_settings import members_only
from pisti_platform.refusals import Invalid
from pisti_table_link.interface import cannot_watch

routes = Routes("Watching")


class TableToWatch(Shape):
    table_id: str
    lounge: LoungeId | None
    stake: int
    rules: Rules
    players: Players
    target: Target
    seats: list[pb.Occupant]


class FeaturedTable(Shape):
    table: TableToWatch | None


@routes.add("GET /v1/watch/{table_id}", answer=pb.OnlookerState)
async def get_watched_table(call: Call) -> dict[str, Any]:
    """The table as an onlooker sees it.

    It is a public table, or a private one whose host allows onlookers. `cannot_watch` stands for
    every cause: an unknown or closed table, a block, or a player who refuses onlookers.

    Refusals: 403 `guest_account`; 404 `cannot_watch`.
    """
    return await with_names(call, await _permitted_view(call))


@routes.add(
    "GET /v1/watch/{table_id}/stream",
    status=HTTPStatus.SWITCHING_PROTOCOLS,
    answer=OnlookerFrames,
)
async def stream_watched_table(call: Call) -> web.StreamResponse:
    """Open an onlooker's WebSocket, which sends the table's state and then its plays.

    Refusals: 403 `guest_account`; 404 `cannot_watch`; 429 `too_many_sockets`.
    """
    backend, view = call.backend, await _permitted_view(call)
    if fault := handshake.fault_of(call.request):
        raise fault

    with ExitStack() as unless_opened:
        onlooker = Onlooker(call.identity, backend.clock.steady_ms())
        backend.sockets.add(onlooker, backend.addresses.of(call.request))
        page = _Page(backend, onlooker)
        unless_opened.callback(page.lost)
        if not view.is_over:
            await backend.galleries.add(onlooker, call.path("table_id"), view.account_ids)
            # Read again, now that no later frame and no later block can be missed.
            view = await _permitted_view(call)
        onlooker.seated = tuple(view.account_ids)
        state = orjson.dumps({"type": "state", "state": await with_names(call, view)})
        if transport := take_over(call.request):
            unless_opened.pop_all()
            most_frames = backend.limits.frames_per_second
            onlooker.begin(Connection(transport, page, backend.tasks, most_frames), state, view.seq)
            if view.is_over:
                onlooker.close(Closing.MATCH_OVER)
    return web.Response(status=HTTPStatus.SWITCHING_PROTOCOLS)


@routes.add("GET /v1/featured-table")
async def get_featured_table(call: Call) -> FeaturedTable:
    """A public table that the caller can watch now, if there is one.

    `GET /v1/friends` has the tables of the caller's friends.
    """
    backend, account_id = call.backend, call.account_id
    view = await backend.featured.for_onlooker(account_id)
    if view is None or not await backend.permissions.admits(account_id):
        return FeaturedTable(table=None)
    shown = await with_names(call, view)
    fields = {name: shown[name] for name in TableToWatch.model_fields}
    return FeaturedTable(table=TableToWatch.model_construct(**fields))


async def _permitted_view(call: Call) -> pb.OnlookerView:
    backend, account_id = call.backend, call.account_id
    if not await backend.permissions.admits(account_id):
        raise members_only()
    request = pb.GetOnlookerStateRequest(
        table_id=call.path("table_id"), account_id=account_id, json_only=True
    )
    try:
        view = (await backend.tables.get_onlooker_state(request)).view
    except Invalid:  # A replica of an earlier release does not know the call.
        raise cannot_watch() from None
    if not may_watch(account_id, await backend.permissions.wishes_of(view.account_ids)):
        raise cannot_watch()
    return view


class _Page(NamedTuple):
    """The far end of an onlooker's socket."""

    backend: Backend
    onlooker: Onlooker

    def lost(self) -> None:
        self.backend.galleries.remove(self.onlooker)
        self.backend.sockets.remove(self.onlooker)
        # They refer to each other, and a full collection is rare.
        self.onlooker.connection = None

    async def receive(self, message: bytes) -> None:
        """An onlooker has no say."""
