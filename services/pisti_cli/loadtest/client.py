"""A load test's HTTP requests and WebSockets."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any, Final

import aiohttp
import orjson

Json = dict[str, Any]
Headers = Mapping[str, str]

ANSWER_SECONDS: Final = 30

_HTTP_CONNECTIONS: Final = 50
_GUEST: Final = {"adult": True, "accept_terms": True}


class CannotLoad(Exception):
    """The message says why."""


class Failed(Exception):
    """The message is the heading under which the error is counted."""


class Refused(Failed):
    def __init__(self, status: int, code: object) -> None:
        super().__init__(f"HTTP {status}: {code}")
        self.code = code


# A timeout is an OSError.
FAILURES: Final = (Failed, aiohttp.ClientError, OSError)


def bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if token else {}


class Client:
    def __init__(self, url: str) -> None:
        self.url = url
        self.is_rate_limited = False

    @asynccontextmanager
    async def connected(self) -> AsyncIterator[None]:
        timeout = aiohttp.ClientTimeout(ANSWER_SECONDS)
        calls, sockets = (aiohttp.TCPConnector(limit=most) for most in (_HTTP_CONNECTIONS, 0))
        async with (
            aiohttp.ClientSession(connector=calls, timeout=timeout) as self._calls,
            aiohttp.ClientSession(connector=sockets, timeout=timeout) as self._sockets,
        ):
            yield

    async def ask(self, headers: Headers, method: str, path: str, body: Json | None = None) -> Json:
        while True:
            async with self._calls.request(
                method, self.url + path, json=body, headers=headers, allow_redirects=False
            ) as response:
                answer = _json_object(await response.read())
            if answer is None:
                raise Failed(f"HTTP {response.status}, and not an answer of Pişti's")
            if response.status < 300:
                return answer
            if answer.get("code") != "rate_limited":
                raise Refused(response.status, answer.get("code"))
            self.is_rate_limited = True
            await asyncio.sleep(answer["retry_after_seconds"])

    async def enter(self, headers: Headers, registration: Json | None = None) -> str:
        """Gives the token of a new member or, without a registration, of a new guest."""
        who, path = ("member", "/v1/accounts") if registration else ("guest", "/v1/guests")
        try:
            return str((await self.ask(headers, "POST", path, registration or _GUEST))["token"])
        except (aiohttp.ClientError, OSError) as error:
            reason = str(error) or "no answer in time"
            raise CannotLoad(f"cannot reach {self.url}: {reason}") from None
        except (Failed, KeyError) as error:
            raise CannotLoad(f"{self.url} did not admit a {who}: {error}") from None

    async def connect(self, headers: Headers, path: str) -> aiohttp.ClientWebSocketResponse:
        return await self._sockets.ws_connect(
            self.url + path,
            headers=headers,
            timeout=aiohttp.ClientWSTimeout(ws_receive=ANSWER_SECONDS, ws_close=1),
        )

    async def read_page(self, url: str) -> str:
        async with self._calls.get(url, raise_for_status=True, allow_redirects=False) as response:
            return await response.text(errors="replace")


def _json_object(body: bytes) -> Json | None:
    try:
        parsed = orjson.loads(body)
    except orjson.JSONDecodeError:
        return None
    return parsed if isinstance(parsed, dict) else None
