"""How a player is told that maintenance keeps them from a table."""

from typing import Final

from pisti_contracts.maintenance_pb2 import Maintenance
from pisti_contracts.matchmaking_pb2 import Obstacle
from pisti_platform.refusals import Conflict

_MAINTENANCE: Final = "maintenance"


def refusal(maintenance: Maintenance, now_ms: int) -> Conflict:
    """An expected end that has passed would mislead."""
    until_ms = maintenance.until_ms if maintenance.until_ms > now_ms else None
    return Conflict(_MAINTENANCE, _detail(maintenance), until_ms=until_ms)


def obstacle(maintenance: Maintenance, lounge: str | None) -> Obstacle:
    return Obstacle(code=_MAINTENANCE, detail=_detail(maintenance), lounge=lounge)


def _detail(maintenance: Maintenance) -> str:
    return f"No new match starts during maintenance. {maintenance.text_en}".rstrip()
