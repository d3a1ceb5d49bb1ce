"""A request's deadline. It follows the request through every call and every queue.

Work whose turn comes after the deadline is refused, since nobody waits for its answer any more.
"""

import math
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import Final

from prometheus_client import Counter

from pisti_platform.refusals import Unavailable

# Our clients give up after 15 s, and the answer must reach them before that.
REQUEST_SECONDS: Final = 10
# What a call keeps back for its answer to travel, and what a request gains by a commit.
_SPARE_SECONDS: Final = 1

MISSED = Counter("pisti_deadlines_missed", "Work refused because its request had waited too long")

_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)


@contextmanager
def within(seconds: float | None) -> Iterator[None]:
    """Sets the deadline of what runs inside. With None it has none."""
    token = _deadline.set(math.inf if seconds is None else time.monotonic() + seconds)
    try:
        yield
    finally:
        _deadline.reset(token)


def at_most(seconds: float) -> AbstractContextManager[None]:
    """For a call that the request can do without: it leaves time for the rest."""
    return within(min(seconds, seconds_until()))


def answering(seconds: float | None) -> AbstractContextManager[None]:
    """For a call whose caller waits for so long: work stops early enough for it to hear of it."""
    return within(seconds and _less_spare(seconds))


def for_answering(seconds: float | None) -> float:
    """The deadline that `answering` would set, for work that has no task."""
    return math.inf if seconds is None else time.monotonic() + _less_spare(seconds)


def after(seconds: float) -> float:
    """The deadline that `within` would set."""
    return time.monotonic() + seconds


def _less_spare(seconds: float) -> float:
    return seconds - min(_SPARE_SECONDS, seconds / 4)


def allow_to_finish() -> None:
    """After a commit. A refusal now would deny what has happened."""
    _deadline.set(max(_deadline.get(), time.monotonic() + _SPARE_SECONDS))


def current() -> float:
    """For work on another thread, which gives it to `check`."""
    return _deadline.get()


def seconds_until(deadline: float | None = None) -> float:
    return (_deadline.get() if deadline is None else deadline) - time.monotonic()


def seconds_left(at_most: float) -> float:
    """How long a call may wait. It is refused if there is no time left."""
    if (seconds := seconds_until()) <= 0:
        raise missed()
    return min(at_most, seconds)


def check(deadline: float | None = None) -> None:
    if time.monotonic() >= (_deadline.get() if deadline is None else deadline):
        raise missed()


def missed() -> Unavailable:
    MISSED.inc()
    return Unavailable("unavailable", "The server is too busy to answer in time. Try again.")
