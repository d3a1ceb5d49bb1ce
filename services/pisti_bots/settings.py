"""The operator's settings for the bots service."""

from pydantic import Field

from pisti_platform.settings import Settings


class BotsSettings(Settings):
    coach_workers: int = Field(1, ge=1, le=64)
    """How many analyses run at once on each replica."""
    coach_queue: int = Field(16, ge=1, le=10_000)
    """How many matches may be running or waiting for the coach on each replica."""
