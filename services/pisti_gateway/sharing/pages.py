"""A link's page and its picture, below `/s/`. No cache may keep either past a withdrawal."""

from http import HTTPStatus
from typing import Final

from aiohttp import web

from pisti_gateway.backend import Backend
from pisti_gateway.http import problems
from pisti_gateway.http.header_lists import tokens
from pisti_gateway.http.in_time import in_time
from pisti_gateway.http.web_client import WebClient
from pisti_gateway.sharing.opening import open_link
from pisti_gateway.sharing.pictures import Pictures
from pisti_gateway.sharing.rules import Place, Preview, preview_of
from pisti_gateway.sharing.tags import with_tags
from pisti_platform import deadlines
from pisti_platform.refusals import Refusal
from pisti_platform.site_settings import read_origin
from pisti_rules.record_reader import read_record

_MATCH: Final = "/s/{share_id:[A-Za-z0-9]+}"
_PLACES: Final = (_MATCH, _MATCH + "/replay", _MATCH + "/{hand:[0-9]{1,4}}/{play:[0-9]{1,4}}")
# Drawing gives way to everything else, so on a busy machine it takes long.
_PICTURE_SECONDS: Final = 30
# A link is for those who were given it.
_HEADERS: Final = {"Cache-Control": "no-store", "X-Robots-Tag": "noindex"}


class SharedPages:
    def __init__(self, backend: Backend, client: WebClient, public_url: str | None) -> None:
        self._backend = backend
        self._client = client
        self._public_url = public_url
        self._pictures = Pictures(backend, client)

    def add_routes(self, router: web.UrlDispatcher) -> None:
        if not self._client.is_built:
            return
        for path in _PLACES:
            router.add_get(path, self._page)
            router.add_get(f"{path}/", self._page)
            router.add_get(f"{path}/preview.png", self._picture)

    async def _page(self, request: web.Request) -> web.Response:
        page, status = (await self._client.read("index.html")).decode(), HTTPStatus.OK.value
        try:
            with deadlines.within(deadlines.REQUEST_SECONDS):
                preview = await in_time(self._preview(request))
        except Refusal as refusal:
            # The client says why, in the visitor's language.
            status = problems.problem(refusal)["status"]
        else:
            url = self._origin(request) + request.path.rstrip("/")
            page = with_tags(page, preview, site_name=self._backend.brand.site.name, url=url)
        return web.Response(status=status, text=page, content_type="text/html", headers=_HEADERS)

    async def _picture(self, request: web.Request) -> web.Response:
        with deadlines.within(_PICTURE_SECONDS):
            preview = await in_time(self._preview(request))
            png = await in_time(self._pictures.of(preview, self._backend.addresses.of(request)))
        return web.Response(body=png, content_type="image/png", headers=_HEADERS)

    async def _preview(self, request: web.Request) -> Preview:
        backend, path = self._backend, request.match_info
        backend.limits.requests.take(backend.addresses.of(request))
        share, seats, record_json, voided = await open_link(backend, path["share_id"])
        return preview_of(
            read_record(record_json),
            Place(int(path["hand"]), int(path["play"])) if "hand" in path else None,
            names=[seat.name or None for seat in seats],
            totals=share.totals,
            seat=share.seat,
            language=share.language,
            voided=voided,
        )

    def _origin(self, request: web.Request) -> str:
        """The request's own word is safe to use, as only its sender sees the answer."""
        if self._public_url:
            return self._public_url
        is_secure = tokens(request, "X-Forwarded-Proto")[:1] == ["https"]
        try:
            return read_origin(f"{'https' if is_secure else request.scheme}://{request.host}")
        except ValueError:
            return ""
