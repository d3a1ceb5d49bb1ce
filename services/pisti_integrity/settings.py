"""The operator's settings for support."""

from typing import Final

from pydantic import Field

from pisti_platform.paging import Paging
from pisti_platform.settings import Seconds, Settings

PAGING: Final = Paging(default_limit=50, max_limit=200)


class IntegritySettings(Settings):
    staff_session_hours: int = Field(12, ge=1, le=720)
    """How long a staff token is good."""
    open_disputes_per_player: int = Field(10, ge=1)
    """How many of a player's disputes may wait at once."""
    open_support_requests: int = Field(5, ge=1, le=100)
    """How many of a player's requests to support may wait at once."""
    # A case waits twice at most, and the gateway waits 10 s for it.
    case_wait_seconds: Seconds = 4
    """How long a case waits for another service before it opens without that part, and a refund
    for the wallet's answer. An export always waits for the ledger."""
