"""The operator's settings for the gateway."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from pisti_platform.connections import IDLE_SECONDS
from pisti_platform.settings import Listed, Port, ProcessSettings, Switch
from pisti_platform.site_settings import read_origin
from pisti_platform.storage.key_file import KeySettings


def _page_origin(typed: str) -> str:
    # An app's web view has a scheme of its own, as in capacitor://localhost.
    is_apps = re.fullmatch(r"(?!https?:)[a-z][a-z0-9+.-]*://[\w.-]+", typed.lower())
    if typed == "*" or is_apps:
        return typed.lower()
    if "*" in typed:
        raise ValueError("must name each origin in full, or be * alone")
    return read_origin(typed)


class GatewaySettings(ProcessSettings, KeySettings):
    port: Port = 8000
    """Where players connect."""
    ops_port: Port | None = None
    """For `pisti up`: a port for health checks and `/metrics`. If it is set, the players' port has
    no `/metrics`."""
    ops_host: str = "127.0.0.1"
    """For `pisti up`: the address on which that port listens."""
    http_idle_seconds: int = Field(IDLE_SECONDS, ge=1, le=86_400)
    """How long an idle connection is kept. Keep it longer than your proxy's."""
    trusted_proxies: str = ""
    """Addresses or networks, with commas, whose `X-Forwarded-For` is believed."""
    allowed_origins: Listed[Annotated[str, AfterValidator(_page_origin)]] = ()
    """Other sites whose pages may call the API, with commas, as in `https://games.example.org`.
    `*` allows all."""
    rate_limits: Switch = True
    """`off` lifts every rate limit, and the limit on an account's sockets."""
    requests_per_second: float = Field(25, gt=0)
    """Requests and frames of one account, or of one address with no token. A socket is cut at 12
    times this rate."""
    entries_per_minute: float = Field(30, gt=0)
    """Sign-ups, guests and sign-ins from one address."""
    sockets_per_account: int = Field(10, ge=1)
    """How many tables' WebSockets one account may have open on a gateway, and how many lines."""
