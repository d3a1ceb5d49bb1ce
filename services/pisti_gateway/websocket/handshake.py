"""A WebSocket's opening handshake, as RFC 6455 has it."""

import base64
from http import HTTPStatus
from typing import Final

from aiohttp import HttpVersion11, hdrs, web
from websockets.utils import accept_key

from pisti_gateway.http.header_lists import elements, tokens
from pisti_gateway.http.problems import HttpRefusal

PROTOCOL: Final = "pisti.v1"

# The last two drafts frame messages as the standard does.
_VERSIONS: Final = ("13", "8", "7")
_KEY_BYTES: Final = 16


def fault_of(request: web.Request) -> HttpRefusal | None:
    if request.method != hdrs.METH_GET or request.version < HttpVersion11:
        lacking = "a GET in HTTP/1.1"
    elif "websocket" not in tokens(request, hdrs.UPGRADE):
        lacking = "Upgrade: websocket"
    elif "upgrade" not in tokens(request, hdrs.CONNECTION):
        lacking = "Connection: Upgrade"
    elif request.headers.get(hdrs.SEC_WEBSOCKET_VERSION) not in _VERSIONS:
        lacking = "Sec-WebSocket-Version: 13"
    elif not _is_key(request.headers.get(hdrs.SEC_WEBSOCKET_KEY, "")):
        lacking = "a Sec-WebSocket-Key of 16 bytes"
    else:
        return None
    detail = f"This route needs a WebSocket handshake, with {lacking}."
    headers = {"Sec-WebSocket-Version": _VERSIONS[0]}
    return HttpRefusal(HTTPStatus.BAD_REQUEST, "malformed_request", detail, headers)


def acceptance(request: web.Request) -> bytes:
    lines = [
        "HTTP/1.1 101 Switching Protocols",
        "Upgrade: websocket",
        "Connection: Upgrade",
        f"Sec-WebSocket-Accept: {accept_key(request.headers[hdrs.SEC_WEBSOCKET_KEY])}",
    ]
    if PROTOCOL in elements(request, hdrs.SEC_WEBSOCKET_PROTOCOL):
        lines.append(f"Sec-WebSocket-Protocol: {PROTOCOL}")
    return "\r\n".join([*lines, "", ""]).encode()


def _is_key(text: str) -> bool:
    try:
        return len(base64.b64decode(text)) == _KEY_BYTES
    except ValueError:
        return False
