"""Who is kept apart: blocked players everywhere, and friends and former friends in the lounges."""

from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum

from pisti_matchmaking.moment import Moment
from pisti_matchmaking.queue.rules.pairing import Apart
from pisti_platform.calendar import HOUR_MS

# Two accounts, the cause, and when it ended, if it has.
Tie = tuple[str, str, str, int | None]


class Cause(StrEnum):
    BLOCK = "block"
    FRIENDSHIP = "friendship"


def apart(ties: Iterable[Tie], moment: Moment, *, in_lounge: bool) -> Apart:
    since_ms = moment.now_ms - moment.settings.former_friend_hours * HOUR_MS
    parts_friends = in_lounge and moment.settings.keep_friends_apart
    found: defaultdict[str, set[str]] = defaultdict(set)
    for one, other, cause, ended_at_ms in ties:
        is_recent = ended_at_ms is None or ended_at_ms > since_ms
        if cause == Cause.BLOCK or (parts_friends and is_recent):
            found[one].add(other)
            found[other].add(one)
    return found
