"""Months follow Istanbul, whatever the host's time zone."""

from calendar import monthrange
from datetime import datetime
from typing import NamedTuple

from pisti_platform.calendar import ISTANBUL, day_of


class Month(NamedTuple):
    starts_at_ms: int
    ends_at_ms: int


def month_of(at_ms: int) -> Month:
    day = day_of(at_ms)
    starts_at_ms = _ms(datetime(day.year, day.month, 1, tzinfo=ISTANBUL))
    return Month(starts_at_ms, months_after(starts_at_ms, 1))


def months_after(at_ms: int, months: int) -> int:
    """The same time on the same day of the month, or on the last day of a month that is shorter."""
    start = _local(at_ms)
    years, month_index = divmod(start.month - 1 + months, 12)
    year, month = start.year + years, month_index + 1
    day = min(start.day, monthrange(year, month)[1])
    return _ms(start.replace(year=year, month=month, day=day)) + at_ms % 1000


def written(at_ms: int) -> str:
    return f"{_local(at_ms):%Y-%m-%d %H:%M}, Istanbul time"


def _local(at_ms: int) -> datetime:
    return datetime.fromtimestamp(at_ms // 1000, ISTANBUL)


def _ms(moment: datetime) -> int:
    return int(moment.timestamp()) * 1000
