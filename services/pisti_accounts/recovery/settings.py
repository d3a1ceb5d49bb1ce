"""The operator's settings for recovery."""

from pydantic import Field

from pisti_platform.settings import Settings


class RecoverySettings(Settings):
    reset_link_hours: int = Field(24, ge=1, le=720)
    """How long a one-time link from staff is good."""
    recovery_code_days: int = Field(730, ge=1, le=3650)
    """How long a recovery code stays good once its account has no session left."""
