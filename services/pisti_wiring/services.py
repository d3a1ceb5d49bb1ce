"""The platform's services. Each is the package `pisti_<name>`, with an `app.start`."""

from typing import Final

# In starting order. They stop in reverse, so the gateway closes its doors first.
SERVICES: Final = (
    "accounts",
    "wallet",
    "bots",
    "table",
    "matchmaking",
    "league",
    "chat",
    "integrity",
    "gateway",
)
