"""The integrity service's settings. docs/support.md explains them."""

from typing import Final

from pydantic import Field

from pisti_platform.paging import Paging
from pisti_platform.settings import Seconds, Settings

PAGING: Final = Paging(default_limit=50, max_limit=200)


class IntegritySettings(Settings):
    staff_session_hours: int = Field(12, ge=1, le=720)
    open_disputes_per_player: int = Field(10, ge=1)
    # A case waits twice at most, and the gateway waits 10 s for it.
    case_wait_seconds: Seconds = 4
