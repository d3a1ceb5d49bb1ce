"""Serves the descriptions of the API, which are made when they are first asked for."""

from collections.abc import Callable, Sequence
from functools import cache, partial

import orjson
from aiohttp import web
from aiohttp.typedefs import Handler

from pisti_gateway.http import asyncapi, openapi
from pisti_gateway.http.routing import Route
from pisti_gateway.http.schemas import Json


def add_routes(router: web.UrlDispatcher, routes: Sequence[Route], kafka_prefix: str) -> None:
    router.add_get("/openapi.json", _serving(partial(openapi.document, routes)))
    router.add_get("/asyncapi.json", _serving(partial(asyncapi.document, routes, kafka_prefix)))


def _serving(describe: Callable[[], Json]) -> Handler:
    body = cache(lambda: orjson.dumps(describe()))

    async def serve(_: web.Request) -> web.Response:
        return web.Response(body=body(), content_type="application/json")

    return serve
