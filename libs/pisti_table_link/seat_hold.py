"""The setting that the table service applies, and that the league tells called players."""

from pisti_platform.settings import Seconds, Settings


class SeatHoldSettings(Settings):
    seat_hold_seconds: Seconds = 45
    """How long a player may be absent before a bot takes their seat."""
