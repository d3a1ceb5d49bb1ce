"""The operator's settings for the inbox."""

from typing import Final

from pydantic import Field

from pisti_platform.paging import Paging
from pisti_platform.settings import Settings

STAFF_PAGING: Final = Paging(default_limit=50, max_limit=200)


class InboxSettings(Settings):
    max_notices: int = Field(200, ge=2, le=10_000)
    """How many notices an account keeps. Half of the places are for minor ones, such as
    invitations."""
    notice_retention_days: int = Field(90, ge=1, le=3650)
    """How long a notice is kept, read or not."""
