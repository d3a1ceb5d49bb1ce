"""When a load test's plays are due, and how long they took. Times are seconds, and are given."""

from array import array
from collections import defaultdict, deque
from collections.abc import Callable
from typing import Final, NamedTuple

import numpy as np

# Sends a play that was due at that time. False if its table can no longer take one.
Turn = Callable[[float], bool]

PERCENTILES: Final = (50, 90, 99, 99.9, 100)


class Schedule:
    """Each play goes to the table that has waited longest. If none can play, the play waits.

    No play is skipped or put off, so a server that stalls is charged for all that fell due.
    """

    def __init__(self, now: float) -> None:
        self.rate = 0.0
        self.owed: deque[float] = deque()
        self._last_due = now
        self._turns: deque[Turn] = deque()

    def advance(self, now: float) -> None:
        if not self.rate:
            self._last_due = now
            return
        while (due := self._last_due + 1 / self.rate) <= now:
            self._last_due = due
            self.owed.append(due)
        self._play()

    def offer(self, turn: Turn) -> None:
        self._turns.append(turn)
        self._play()

    def _play(self) -> None:
        while self.owed and self._turns:
            if self._turns.popleft()(self.owed[0]):
                self.owed.popleft()


class Second(NamedTuple):
    second: int
    plays: int
    p50_ms: float
    p99_ms: float


class Figures:
    """The plays that fell due from `began` on, by the second in which they did."""

    def __init__(self, began: float) -> None:
        self.began = began
        self.ended = float("inf")
        self.plays = 0
        self._ms: defaultdict[int, array[float]] = defaultdict(lambda: array("f"))

    def covers(self, due: float) -> bool:
        return self.began <= due < self.ended

    def add(self, due: float, seen: float) -> None:
        if self.covers(due):
            self.plays += 1
            self._ms[int(due - self.began)].append((seen - due) * 1000)

    def percentiles(self) -> dict[str, float | None]:
        names = [f"p{one}_ms".replace(".", "").replace("p100", "max") for one in PERCENTILES]
        if not self.plays:
            return dict.fromkeys(names)
        values = _percentiles(np.concatenate(list(self._ms.values())), PERCENTILES)
        return dict(zip(names, values, strict=True))

    def by_second(self) -> list[Second]:
        return [
            Second(second, len(ms), *_percentiles(np.asarray(ms), (50, 99)))
            for second, ms in sorted(self._ms.items())
        ]


def _percentiles(ms: "np.typing.NDArray[np.float32]", which: tuple[float, ...]) -> list[float]:
    return [round(float(one), 2) for one in np.percentile(ms, which, method="inverted_cdf")]
