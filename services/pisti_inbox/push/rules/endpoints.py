"""Where a push may go. A player chooses the endpoint, so it must never lead into our network."""

import re
from collections.abc import Collection
from contextlib import suppress
from ipaddress import ip_address
from typing import Final, NamedTuple

from yarl import URL

from pisti_platform.loopback import is_loopback

# Those of Google, Mozilla, Apple and Microsoft.
KNOWN_SERVICES: Final = (
    "fcm.googleapis.com",
    "push.services.mozilla.com",
    "push.apple.com",
    "notify.windows.com",
)
MAX_LENGTH: Final = 2048

_HTTPS_PORT: Final = 443
_URL: Final = re.compile(r"[A-Za-z0-9\-._~:/?\[\]@!$&'()*+,;=%]+")
_NAME: Final = re.compile(r"[a-z0-9-]{1,63}(\.[a-z0-9-]{1,63})*")


class NamedHost(NamedTuple):
    host: str
    port: int


class Endpoint(NamedTuple):
    # The sender is given this very object, so that no second parser can read another host from it.
    url: URL
    service: str


def named_hosts(setting: str) -> frozenset[NamedHost]:
    """From `HOST` and `HOST:PORT`, separated by commas."""
    return frozenset(map(_named_host, setting.replace(",", " ").split()))


def allowed(endpoint: str, named: Collection[NamedHost]) -> Endpoint | None:
    if len(endpoint) > MAX_LENGTH or not _URL.fullmatch(endpoint):
        return None
    try:
        url = URL(endpoint, encoded=True)
        host, port = url.raw_host or "", url.port
    except ValueError:
        return None
    if "@" in url.raw_authority:
        return None
    if (host, port) in named:
        is_safe = url.scheme == "https" or (url.scheme == "http" and is_loopback(host))
        return Endpoint(url, url.raw_authority) if is_safe else None
    if url.scheme != "https" or port != _HTTPS_PORT or not _NAME.fullmatch(host):
        return None
    service = next((known for known in KNOWN_SERVICES if f".{host}".endswith(f".{known}")), None)
    return Endpoint(url, service) if service else None


def _named_host(text: str) -> NamedHost:
    with suppress(ValueError):
        url = URL(f"https://{text}")
        host = url.raw_host or ""
        if url.port and not set(text) & set("/@?#") and (_NAME.fullmatch(host) or ip_address(host)):
            return NamedHost(host, url.port)
    raise ValueError("each must be HOST or HOST:PORT")
