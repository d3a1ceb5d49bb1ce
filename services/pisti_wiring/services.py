"""The list of services, and the only place that loads them. Each is the package `pisti_<name>`.

A service offers `app.start`, and may offer `audit.audit`, `rebuild.PROJECTIONS`,
`archive.SHELVES` and `spread`. They are imported only when asked for, so that a cluster's process
loads no service but its own.
"""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Final, Literal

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
    "inbox",
    "gateway",
)

# The first release stored all of these. A service that is added later may begin empty.
FIRST_SERVICES: Final = (
    "accounts",
    "wallet",
    "table",
    "matchmaking",
    "league",
    "chat",
    "integrity",
)


def app_of(service: str) -> ModuleType:
    return import_module(f"pisti_{service}.app")


def offered_by(
    service: str, module: Literal["archive", "audit", "rebuild", "spread"]
) -> ModuleType | None:
    name = f"pisti_{service}.{module}"
    return import_module(name) if find_spec(name) else None


def stored_services() -> list[str]:
    """Those that have a database."""
    return [service for service in SERVICES if find_spec(f"pisti_{service}.migrations")]
