"""The operator's settings for chat."""

from typing import Final

from pydantic import Field

from pisti_platform.paging import Paging
from pisti_platform.settings import Seconds, Settings, Switch

PAGING: Final = Paging(
    default_limit=500,
    max_limit=500,
    clamps_limit=True,
    cursor_field="page_token",
    cursor_origin="the next_page_token of an earlier answer",
)


class ChatSettings(Settings):
    rate_limits: Switch = True
    """`off` lifts the limit of 8 messages in 10 s. Repeated lines are still refused."""
    chat_after_match_seconds: Seconds = 300
    """How long a table's chat stays open after the match."""
    chat_retention_days: int = Field(90, ge=1, le=3650)
    """How long lines and reviews are kept."""
