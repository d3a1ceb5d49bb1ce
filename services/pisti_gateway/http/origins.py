"""Lets pages of the operator's other sites call the API from a browser (CORS)."""

from collections.abc import Collection
from http import HTTPStatus
from typing import Final

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler
from yarl import URL

from pisti_gateway.http.header_lists import tokens
from pisti_platform.refusals import Forbidden

ANY: Final = "*"

_SHARED: Final = ("/v1/", "/openapi.json", "/asyncapi.json")
_EXPOSED: Final = "Content-Disposition, Retry-After, WWW-Authenticate"
# Chromium keeps the answer to a preflight for no longer.
_PREFLIGHT_SECONDS: Final = 7200


class Origins:
    """No cookie is used, so none is allowed: a page can do only what its token may."""

    def __init__(self, allowed: Collection[str], public_url: str | None) -> None:
        self._allowed = frozenset(allowed)
        self._public_url = public_url

    def install(self, app: web.Application) -> None:
        """With no origins named, answers and handshakes stay as they are."""
        if self._allowed:
            app.middlewares.append(self._guard_sockets)
            app.on_response_prepare.append(self._add_headers)

    def _allows(self, origin: str) -> bool:
        return ANY in self._allowed or origin in self._allowed

    @web.middleware
    async def _guard_sockets(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """A browser applies no CORS to a WebSocket. Other programs send no Origin."""
        origin = request.headers.get(hdrs.ORIGIN)
        is_socket = origin is not None and "websocket" in tokens(request, hdrs.UPGRADE)
        if origin and is_socket and not (self._allows(origin) or self._is_own(origin, request)):
            detail = "Pages of this origin may not connect. See PISTI_ALLOWED_ORIGINS."
            raise Forbidden("origin_not_allowed", detail)
        return await handler(request)

    def _is_own(self, origin: str, request: web.Request) -> bool:
        if origin == self._public_url:
            return True
        try:
            page, asked = URL(origin), URL(f"//{request.host}")
            # A proxy may pass the host on without its port.
            return page.host == asked.host and asked.explicit_port in (None, page.port)
        except ValueError:
            return False

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        if not request.path.startswith(_SHARED):
            return
        headers = response.headers
        headers[hdrs.VARY] = ", ".join([*headers.getall(hdrs.VARY, []), "Origin"])
        origin = request.headers.get(hdrs.ORIGIN)
        if not (origin and self._allows(origin)):
            return
        headers[hdrs.ACCESS_CONTROL_ALLOW_ORIGIN] = ANY if ANY in self._allowed else origin
        headers[hdrs.ACCESS_CONTROL_EXPOSE_HEADERS] = _EXPOSED
        if request.method == hdrs.METH_OPTIONS and response.status == HTTPStatus.NO_CONTENT:
            headers[hdrs.ACCESS_CONTROL_ALLOW_METHODS] = headers[hdrs.ALLOW]
            # The wildcard does not cover Authorization.
            headers[hdrs.ACCESS_CONTROL_ALLOW_HEADERS] = "Authorization, Content-Type, *"
            headers[hdrs.ACCESS_CONTROL_MAX_AGE] = str(_PREFLIGHT_SECONDS)
