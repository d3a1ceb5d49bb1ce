"""What clients send: JSON objects, checked for shape here and for meaning by the services."""

import asyncio
import gzip
import io
import string
import zlib
from http import HTTPStatus
from typing import Annotated, Any, Final, TypeVar

import orjson
from aiohttp import HttpVersion11, hdrs, web
from aiohttp.http_exceptions import HttpProcessingError
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from pisti_gateway.http.header_lists import tokens
from pisti_gateway.http.limits import MAX_BODY_BYTES
from pisti_gateway.http.problems import HttpRefusal, Malformed, TooLarge, answer
from pisti_platform.connections import BODY_SECONDS
from pisti_platform.refusals import invalid_field

B = TypeVar("B", bound=BaseModel)

_CODINGS: Final = ("gzip", "x-gzip", "deflate")

# A name from a fixed list, in which case and stray spaces do not matter.
Choice = Annotated[str, Field(max_length=64), AfterValidator(lambda text: text.strip().lower())]
COUNT_LIMIT: Final = 2**31
Count = Annotated[int, Field(ge=0, lt=COUNT_LIMIT)]


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="ignore", frozen=True)


class Query(BaseModel):
    model_config = ConfigDict(extra="ignore", frozen=True)


async def meet_expectation(request: web.Request) -> web.Response | None:
    """Asks for the body of a client that sent `Expect`, unless it is sure to be refused."""
    if request.version < HttpVersion11:
        return None
    if set(tokens(request, hdrs.EXPECT)) - {"100-continue"}:
        detail = "The only expectation that is met is 100-continue."
        return answer(HttpRefusal(HTTPStatus.EXPECTATION_FAILED, "expectation_failed", detail))
    if (request.content_length or 0) > MAX_BODY_BYTES:
        return answer(TooLarge(MAX_BODY_BYTES))
    if request.transport:
        request.transport.write(b"HTTP/1.1 100 Continue\r\n\r\n")
    return None


async def read_object(request: web.Request) -> dict[str, Any]:
    """Whatever the Content-Type, as `curl -d` sends a wrong one. No body is an empty object."""
    if (request.content_length or 0) > MAX_BODY_BYTES:
        raise TooLarge(MAX_BODY_BYTES)
    if tokens(request, hdrs.TRANSFER_ENCODING) not in ([], ["chunked"]):
        detail = "The only transfer coding that is understood is chunked."
        raise HttpRefusal(HTTPStatus.NOT_IMPLEMENTED, "unsupported_encoding", detail)
    try:
        async with asyncio.timeout(BODY_SECONDS):
            raw = await request.read()
    except web.HTTPRequestEntityTooLarge:
        raise TooLarge(MAX_BODY_BYTES) from None
    except TimeoutError:
        detail = f"The body did not arrive within {BODY_SECONDS} s."
        raise HttpRefusal(HTTPStatus.REQUEST_TIMEOUT, "request_timeout", detail) from None
    # A connection that ended halfway is the client's doing, and no error of ours.
    except (web.RequestPayloadError, HttpProcessingError, OSError):
        raise Malformed("The body could not be read whole.") from None
    codings = [one for one in tokens(request, hdrs.CONTENT_ENCODING) if one != "identity"]
    if raw and codings:
        raw = _unpack(raw, codings)
    # The parser refuses an escaped byte.
    text = raw.decode("utf-8-sig", "surrogateescape")
    return parse_object(text.strip(string.whitespace) or "{}")


def _unpack(packed: bytes, codings: list[str]) -> bytes:
    coding, *more = codings
    if more or coding not in _CODINGS:
        raise HttpRefusal(
            HTTPStatus.UNSUPPORTED_MEDIA_TYPE,
            "unsupported_encoding",
            "Send the body as it is, or packed once with gzip or deflate.",
            {"Accept-Encoding": "gzip, deflate"},
        )
    try:
        if coding == "deflate":
            # Some clients leave out zlib's header, whose low four bits are 8.
            bits = zlib.MAX_WBITS if packed[0] & 0xF == zlib.DEFLATED else -zlib.MAX_WBITS
            stream = zlib.decompressobj(bits)
            raw = stream.decompress(packed, MAX_BODY_BYTES + 1)
            if len(raw) <= MAX_BODY_BYTES and not stream.eof:
                raise EOFError
        else:
            raw = gzip.GzipFile(fileobj=io.BytesIO(packed)).read(MAX_BODY_BYTES + 1)
    except (zlib.error, gzip.BadGzipFile, EOFError):
        raise Malformed(f"The body is not valid {coding}.") from None
    if len(raw) > MAX_BODY_BYTES:
        raise TooLarge(MAX_BODY_BYTES)
    return raw


def parse_object(raw: bytes | str) -> dict[str, Any]:
    try:
        parsed = orjson.loads(raw)
    except orjson.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Malformed(f"This is not JSON in UTF-8: {error.msg} at {where}.") from None
    if not isinstance(parsed, dict):
        raise Malformed("Send a JSON object.")
    return parsed


def validate(shape: type[B], fields: dict[str, Any]) -> B:
    try:
        return shape.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        raise invalid_field(".".join(map(str, first["loc"])), first["msg"]) from None
