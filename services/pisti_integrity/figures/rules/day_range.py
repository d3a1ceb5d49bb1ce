"""Which days were asked for."""

from datetime import date, timedelta
from typing import Final, NamedTuple

from pisti_contracts import figures_pb2 as pb
from pisti_platform.refusals import invalid_field

DEFAULT_DAYS: Final = 30
MAX_DAYS: Final = 1100

_EARLIEST: Final = date(1970, 1, 1)
_DAYS_AGO: Final = {"today": 0, "yesterday": 1}


class Days(NamedTuple):
    first: date
    last: date

    def newest_first(self) -> list[date]:
        return [self.last - timedelta(ago) for ago in range((self.last - self.first).days + 1)]


def read_range(asked: pb.DayRange, today: date) -> Days:
    first, last = _day(asked.first_day, "first_day", today), _day(asked.last_day, "last_day", today)
    length = timedelta(DEFAULT_DAYS - 1)
    if first and first > today:
        raise invalid_field("first_day", f"is after today, which is {today} in Istanbul")
    if asked.HasField("days"):
        if not 1 <= asked.days <= MAX_DAYS:
            raise invalid_field("days", f"must be from 1 to {MAX_DAYS}")
        if first and last:
            raise invalid_field("days", "cannot be given with both a first and a last day")
        length = timedelta(asked.days - 1)
        last = first + length if first else last
    last = min(last or today, today)
    first = first or last - length
    if first > last:
        raise invalid_field("first_day", "is after the last day")
    if (last - first).days >= MAX_DAYS:
        raise invalid_field("first_day", f"makes a range of more than {MAX_DAYS} days")
    return Days(first, last)


def _day(typed: str, field: str, today: date) -> date | None:
    if not (text := typed.strip().lower()):
        return None
    if text in _DAYS_AGO:
        return today - timedelta(_DAYS_AGO[text])
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise invalid_field(field, "must be today, yesterday, or a date as in 2026-04-23") from None
    if day < _EARLIEST:
        raise invalid_field(field, f"is before {_EARLIEST}")
    return day
