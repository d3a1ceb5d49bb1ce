"""Days follow Istanbul, whatever the host's time zone."""

from datetime import date, datetime, timedelta
from typing import Final
from zoneinfo import ZoneInfo

ISTANBUL: Final = ZoneInfo("Europe/Istanbul")
HOUR_MS: Final = 3_600_000
DAY_MS: Final = 24 * HOUR_MS


def day_of(at_ms: int) -> date:
    return datetime.fromtimestamp(at_ms // 1000, ISTANBUL).date()


def monday_of(day: date) -> date:
    return day - timedelta(day.weekday())
