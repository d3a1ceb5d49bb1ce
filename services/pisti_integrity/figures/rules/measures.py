"""What is counted. A count belongs to a day, a measure, and a part such as a mode."""

from enum import StrEnum, auto
from typing import Final, NamedTuple

# The day of a count that covers all days. It sorts before every date.
ALL_TIME: Final = ""
RETURN_DAYS: Final = (1, 7, 30)
RETURN_WEEKS: Final = range(1, 13)
# A wait is counted under the first of these that it does not exceed, or else under LONGER.
WAIT_SECONDS: Final = (5, 10, 30, 60)
LONGER: Final = "longer"


class Measure(StrEnum):
    """The values are stored. After a change here or above, `pisti rebuild figures` counts anew."""

    NEW = auto()
    RETURNING = auto()
    PLAYED = auto()
    GUESTS_CREATED = auto()
    SIGN_UPS = auto()
    DELETED = auto()
    # Under the cohort's day, by the days since.
    BACK_ON_DAY = auto()
    # Under the cohort's Monday, by the weeks since. Week 0 is the cohort's size.
    BACK_IN_WEEK = auto()
    # By mode.
    FINISHED = auto()
    VOIDED = auto()
    UNFINISHED = auto()
    SEATS = auto()
    BOT_SEATS = auto()
    LEFT_SEATS = auto()
    SEATED = auto()
    WAITED_MS = auto()
    # By span.
    SEATED_WITHIN = auto()
    UNSEATED = auto()
    # By house account.
    CHIPS_IN = auto()
    CHIPS_OUT = auto()
    # For all time, so that no page has to add up every day.
    BALANCE = auto()


class Count(NamedTuple):
    day: str
    measure: str
    part: str = ""
