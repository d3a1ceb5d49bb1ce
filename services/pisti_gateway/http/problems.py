"""Refusals as RFC 9457 problem bodies."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any, Final

import structlog
from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from pisti_platform import problem_details, refusals
from pisti_platform.refusals import Refusal

log = structlog.get_logger()


class Malformed(refusals.Invalid):
    def __init__(self, detail: str) -> None:
        super().__init__("malformed_request", detail)


class TooLarge(refusals.Invalid):
    def __init__(self, limit_bytes: int) -> None:
        super().__init__("body_too_large", f"A body may have at most {limit_bytes} bytes.")


class HttpRefusal(refusals.Invalid):
    """Of something in HTTP itself, for which it has a status of its own."""

    def __init__(
        self, status: HTTPStatus, code: str, detail: str, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(code, detail)
        self.status = status
        self.headers = headers or {}


_STATUS: Final[dict[type[Refusal], HTTPStatus]] = {
    Malformed: HTTPStatus.BAD_REQUEST,
    TooLarge: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    refusals.Invalid: HTTPStatus.UNPROCESSABLE_ENTITY,
    refusals.Unauthenticated: HTTPStatus.UNAUTHORIZED,
    refusals.Forbidden: HTTPStatus.FORBIDDEN,
    refusals.NotFound: HTTPStatus.NOT_FOUND,
    refusals.Conflict: HTTPStatus.CONFLICT,
    refusals.Limited: HTTPStatus.TOO_MANY_REQUESTS,
    refusals.Unavailable: HTTPStatus.SERVICE_UNAVAILABLE,
}


def problem(refusal: Refusal) -> dict[str, Any]:
    # Which replica owns what is no business of a player's.
    if isinstance(refusal, refusals.Unavailable):
        detail = "Please try again in a moment."
        return problem_details.body(HTTPStatus.SERVICE_UNAVAILABLE, "unavailable", detail)
    if isinstance(refusal, HttpRefusal):
        status = refusal.status
    else:
        status = next(_STATUS[kind] for kind in type(refusal).__mro__ if kind in _STATUS)
    return refusal.facts | problem_details.body(status, refusal.code, refusal.detail)


def answer(refusal: Refusal) -> web.Response:
    response = problem_details.response(problem(refusal))
    if isinstance(refusal, HttpRefusal):
        response.headers.update(refusal.headers)
    return response


@web.middleware
async def as_problems(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Refusal as refusal:
        return answer(refusal)
    except web.HTTPMethodNotAllowed as error:
        return _other_method(request, error.allowed_methods)
    except web.HTTPNotFound:
        if request.method == hdrs.METH_OPTIONS and request.raw_path == "*":
            return web.Response(status=HTTPStatus.NO_CONTENT)
        return answer(refusals.NotFound("not_found", "No such route. See /openapi.json."))
    except web.HTTPClientError as error:
        return answer(Malformed(error.reason))
    except ConnectionError:
        raise
    except Exception:
        log.exception("request failed", route=route_name(request))
        status = HTTPStatus.INTERNAL_SERVER_ERROR
        return answer(HttpRefusal(status, "internal_error", "Something broke here."))


def route_name(request: web.Request) -> str:
    resource = request.match_info.route.resource
    return resource.canonical if resource else "other"


def _other_method(request: web.Request, routed: set[str]) -> web.Response:
    allowed = ", ".join(sorted({*routed, hdrs.METH_OPTIONS}))
    headers = {"Allow": allowed}
    if request.method == hdrs.METH_OPTIONS:
        return web.Response(status=HTTPStatus.NO_CONTENT, headers=headers)
    status = HTTPStatus.METHOD_NOT_ALLOWED
    return answer(HttpRefusal(status, "method_not_allowed", f"Use {allowed}.", headers))
