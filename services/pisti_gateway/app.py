"""Wires the gateway."""

import socket
import time
import uuid
from functools import cache
from http import HTTPStatus
from typing import Final

from aiohttp import web
from aiohttp.typedefs import Handler
from prometheus_client import Histogram

from pisti_contracts.account_admin_pb2 import AccountBanned, BanBegan, BanEnded
from pisti_contracts.accounts_pb2 import AccountRegistered, SessionEnded
from pisti_contracts.interfaces import (
    AccountsService,
    AnnouncementService,
    ChatService,
    LobbyService,
    MaintenanceService,
    MatchmakingService,
    ProfileService,
    ProtectionService,
)
from pisti_gateway import bulletin
from pisti_gateway.auth import devices
from pisti_gateway.auth.sessions import Sessions
from pisti_gateway.auth.signing_key import signing_key
from pisti_gateway.backend import Backend
from pisti_gateway.http import bodies, documents
from pisti_gateway.http.client_addresses import Addresses
from pisti_gateway.http.limits import MAX_BODY_BYTES, Limits
from pisti_gateway.http.origins import Origins
from pisti_gateway.http.problems import as_problems, route_name
from pisti_gateway.http.turnstile import Turnstile
from pisti_gateway.http.web_client import WebClient
from pisti_gateway.line import presence, rounds, shared_views
from pisti_gateway.line.broadcast import Broadcast
from pisti_gateway.line.lines import Lines
from pisti_gateway.line.reads import Reads
from pisti_gateway.lobby import attendance
from pisti_gateway.lobby.board import LobbyBoard
from pisti_gateway.player_names import Names
from pisti_gateway.routes import all_routes, subscribe_all
from pisti_gateway.seats import Seats
from pisti_gateway.settings import GatewaySettings
from pisti_gateway.sharing.pages import SharedPages
from pisti_gateway.site.brand import read_brand
from pisti_gateway.site.settings import BrandSettings
from pisti_gateway.store_link import StoreSettings
from pisti_gateway.watching import causes as watching
from pisti_gateway.watching.featured import Featured
from pisti_gateway.watching.galleries import Galleries
from pisti_gateway.watching.permissions import Permissions
from pisti_gateway.websocket import heartbeats
from pisti_gateway.websocket.sockets import Sockets
from pisti_platform import http
from pisti_platform.admission_settings import AdmissionSettings
from pisti_platform.connections import Connections
from pisti_platform.runtime import Runtime
from pisti_platform.settings import TopicSettings
from pisti_platform.site_settings import SiteSettings
from pisti_table_link.interface import Tables

_HEADERS: Final = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "frame-ancestors 'none'; form-action 'self'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Permissions-Policy": "microphone=(self), camera=(), geolocation=()",
    "Server": "pisti",
}

REQUEST_SECONDS = Histogram(
    "pisti_request_seconds",
    "Time to answer an HTTP request",
    ["route", "status"],
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)


async def start(runtime: Runtime) -> None:
    settings = runtime.settings(GatewaySettings)
    backend = _backend(runtime, settings)
    devices.prepare()
    runtime.bus.observe(SessionEnded, backend.sessions.end)
    runtime.bus.observe(BanBegan, backend.sessions.begin_ban)
    runtime.bus.observe(BanEnded, backend.sessions.end_ban)
    # Not BanBegan, which is also published for the bans of history.
    runtime.bus.observe(AccountBanned, lambda event: backend.sockets.end_account(event.account_id))
    runtime.bus.observe(AccountRegistered, lambda event: backend.names.forget(event.account_id))
    subscribe_all(runtime.bus, backend)
    watching.follow(runtime, backend)
    beats = heartbeats.Heartbeats(backend.sockets, backend.sessions, runtime.clock)
    runtime.every(heartbeats.ROUND_MS, beats.beat)
    runtime.every(heartbeats.ROUND_MS, beats.check_sessions)
    line_rounds = rounds.Rounds(backend.lines, runtime.bus)
    runtime.bus.on_return(line_rounds.catch_up)
    runtime.every(rounds.ROUND_MS, line_rounds.check_lines)
    runtime.every(presence.REPEAT_MS, backend.lines.presence.keep_places)
    runtime.every(attendance.ROUND_MS, backend.lobby.attendance.report_changes)
    runtime.every(shared_views.ROUND_MS, backend.lobby_views.keep_fresh)
    backend.board.read_soon()
    runtime.every(bulletin.ROUND_MS, backend.board.keep_fresh)

    app = web.Application(middlewares=[_measure, as_problems], client_max_size=MAX_BODY_BYTES)
    turnstile = Turnstile()
    for route in all_routes():
        handler = route.handler(backend, turnstile)
        for method in route.methods:
            app.router.add_route(
                method, route.path, handler, expect_handler=bodies.meet_expectation
            )
    runtime.health.add_routes(app.router, in_cluster=not runtime.data)
    documents.add_routes(app.router, all_routes(), runtime.settings(TopicSettings).kafka_prefix)
    if runtime.data and settings.ops_port is None:
        app.router.add_get("/metrics", http.metrics)
    client = WebClient(backend.brand)
    SharedPages(backend, client, runtime.settings(SiteSettings).public_url).add_routes(app.router)
    app.router.add_get("/{name:(?!v1(?:/|$)|metrics$).*}", client.serve)
    app.on_response_prepare.append(_add_headers)
    Origins(settings.allowed_origins, runtime.settings(SiteSettings).public_url).install(app)

    if runtime.data and settings.ops_port is not None:
        await _listen_for_operators(runtime, settings.ops_host, settings.ops_port)
    connections = Connections(
        lambda: backend.limits.connections(backend.sockets.count), settings.http_idle_seconds
    )
    runner = await http.listen(app, settings.host, settings.port, connections)
    runtime.url = f"http://{http.host_and_port(*runner.addresses[0][:2])}"
    runtime.on_stop(backend.sockets.close_all)
    runtime.on_stop(runner.cleanup)
    runtime.on_stop(backend.lines.presence.stop)


async def _listen_for_operators(runtime: Runtime, host: str, port: int) -> None:
    app = web.Application()
    runtime.health.add_routes(app.router, in_cluster=not runtime.data)
    app.router.add_get("/metrics", http.metrics)
    runtime.on_stop((await http.listen(app, host, port)).cleanup)


def _backend(runtime: Runtime, settings: GatewaySettings) -> Backend:
    clock, accounts = runtime.clock, runtime.client(AccountsService)
    limits = Limits(settings, clock)
    sockets = Sockets(limits)
    matchmaking = runtime.client(MatchmakingService)
    # The same after a restart, so that the lines which it had then do not count as another's.
    name = "" if runtime.data else f"{socket.gethostname()}:{settings.port}"
    tables = runtime.client(Tables)
    seats = Seats(tables, runtime.tasks)
    present = presence.Presence(accounts, matchmaking, seats, sockets, clock, name)
    lines = Lines(Reads(clock, runtime.tasks), present, clock)
    board = bulletin.BulletinBoard(
        runtime.client(AnnouncementService), runtime.client(MaintenanceService), clock
    )
    permissions = Permissions(
        runtime.client(ProfileService),
        runtime.client(ProtectionService),
        runtime.client(ChatService),
        clock,
    )
    names = Names(accounts, clock)
    lobby = _lobby(runtime, present, sockets, names)
    return Backend(
        connect=cache(runtime.client),
        accounts=accounts,
        matchmaking=matchmaking,
        tables=tables,
        addresses=Addresses(settings.trusted_proxies),
        brand=read_brand(runtime.settings(SiteSettings), runtime.settings(BrandSettings)),
        board=board,
        broadcast=Broadcast(board, lines, sockets, limits),
        clock=clock,
        featured=Featured(matchmaking, tables, permissions, clock),
        galleries=Galleries(tables, permissions, limits, runtime.tasks),
        limits=limits,
        lines=lines,
        lobby=lobby,
        lobby_views=shared_views.LobbyViews(lobby, lines, clock),
        names=names,
        permissions=permissions,
        seats=seats,
        sessions=Sessions(
            signing_key(settings, runtime.data), accounts, clock, sockets.end_session
        ),
        sockets=sockets,
        store=runtime.settings(StoreSettings),
        tasks=runtime.tasks,
    )


def _lobby(
    runtime: Runtime, present: presence.Presence, sockets: Sockets, names: Names
) -> LobbyBoard:
    service, clock = runtime.client(LobbyService), runtime.clock
    # Two replicas must never share a name, or each would take back the other's word.
    name = "" if runtime.data else uuid.uuid4().hex
    here = attendance.Attendance(service, present.account_ids, sockets, clock, name)
    apart = runtime.settings(AdmissionSettings).keeps_guests_apart
    return LobbyBoard(service, here, names, clock, keeps_guests_apart=apart)


@web.middleware
async def _measure(request: web.Request, handler: Handler) -> web.StreamResponse:
    began = time.perf_counter()
    response = await handler(request)
    if response.status != HTTPStatus.SWITCHING_PROTOCOLS:
        seconds = time.perf_counter() - began
        REQUEST_SECONDS.labels(route_name(request), f"{response.status // 100}xx").observe(seconds)
    return response


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        # A picture brings a stricter policy of its own.
        if name != "Content-Security-Policy" or name not in response.headers:
            response.headers[name] = value
    response.headers.setdefault("Cache-Control", "no-store")
