"""Has previews drawn, one at a time and off the event loop, and remembers the latest."""

import asyncio
from typing import Final

from cachetools import LRUCache

from pisti_gateway.backend import Backend
from pisti_gateway.http.web_client import WebClient
from pisti_gateway.sharing.order import PAINTER, Order
from pisti_gateway.sharing.rules import Preview
from pisti_platform.request_queue import RequestQueue

_REMEMBERED_BYTES: Final = 8 * 2**20
_NEEDS_SECONDS: Final = 1
# Those of the client's theme.css.
_CLOTH: Final = ("#1d6a51", "#0d372b")
# What the client's build puts into an asset's name.
_HASH: Final = "?" * 8


class Pictures:
    def __init__(self, backend: Backend, client: WebClient) -> None:
        self._backend = backend
        self._client = client
        self._queue = RequestQueue(1, _NEEDS_SECONDS)
        # By what it shows, so a picture with a name that is now hidden is never found again.
        self._drawn: LRUCache[Preview, bytes] = LRUCache(_REMEMBERED_BYTES, getsizeof=len)

    async def of(self, preview: Preview, address: str) -> bytes:
        if png := self._drawn.get(preview):
            return png
        self._backend.limits.drawings.take(address)
        async with self._queue.turn():
            # A link that was just posted is fetched by many at once.
            if not (png := self._drawn.get(preview)):
                order = (await self._order(preview)).model_dump_json().encode()
                (png,) = await asyncio.to_thread(PAINTER.run, [order])
                self._drawn[preview] = png
        return png

    async def _order(self, preview: Preview) -> Order:
        brand, read = self._backend.brand, self._client.read
        return Order(
            preview=preview,
            site_name=brand.site.name,
            cloth=brand.cloth or _CLOTH,
            logo=await read("icon-192.png"),
            faces=[await read(f"assets/{card}-{_HASH}.svg") for card in preview.cards],
            latin_font=await read(f"assets/fraunces-latin-700-normal-{_HASH}.woff"),
            extended_font=await read(f"assets/fraunces-latin-ext-700-normal-{_HASH}.woff"),
        )
