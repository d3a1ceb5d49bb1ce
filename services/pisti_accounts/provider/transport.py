"""HTTP requests to the provider, each of which is answered with a JSON object."""

from collections.abc import Mapping
from typing import Any, Final, NamedTuple

import aiohttp
import orjson

# Two of these fit in a request's deadline.
TIMEOUT_SECONDS: Final = 4
_MAX_BYTES: Final = 1 << 20


class ProviderFault(Exception):
    """The provider is down, or is not what the settings say. The message is for the operator."""


class Reply(NamedTuple):
    status: int
    fields: dict[str, Any]


class Transport:
    def __init__(self) -> None:
        self._http: aiohttp.ClientSession | None = None

    async def get(self, url: str) -> dict[str, Any]:
        reply = await self._ask("GET", url, {}, None)
        if reply.status != 200:
            raise ProviderFault(f"{url} answers with status {reply.status}")
        return reply.fields

    async def post_form(self, url: str, headers: Mapping[str, str], form: str) -> Reply:
        content_type = {"Content-Type": "application/x-www-form-urlencoded"}
        return await self._ask("POST", url, {**headers, **content_type}, form)

    async def close(self) -> None:
        if self._http:
            await self._http.close()

    async def _ask(
        self, method: str, url: str, headers: Mapping[str, str], body: str | None
    ) -> Reply:
        self._http = self._http or aiohttp.ClientSession(
            # A code is good once, so it is not risked on a connection that may have gone stale.
            connector=aiohttp.TCPConnector(force_close=True),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"Accept": "application/json"},
            timeout=aiohttp.ClientTimeout(TIMEOUT_SECONDS),
        )
        content = bytearray()
        try:
            async with self._http.request(
                method, url, headers=headers, data=body, allow_redirects=False
            ) as response:
                async for chunk in response.content.iter_any():
                    content += chunk
                    if len(content) > _MAX_BYTES:
                        raise ProviderFault(f"{url} answers with over {_MAX_BYTES} bytes")
        except TimeoutError:
            raise ProviderFault(f"{url} did not answer within {TIMEOUT_SECONDS} s") from None
        except aiohttp.ClientError as error:
            raise ProviderFault(f"{url} cannot be reached: {error}") from None
        try:
            fields = orjson.loads(content)
        except orjson.JSONDecodeError:
            fields = None
        if not isinstance(fields, dict):
            raise ProviderFault(f"{url} answers with status {response.status} and no JSON object")
        return Reply(response.status, fields)
