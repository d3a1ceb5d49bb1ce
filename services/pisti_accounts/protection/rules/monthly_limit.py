"""A monthly limit: tightening acts at once, and loosening only after a wait."""

import math
from typing import NamedTuple


class Limit(NamedTuple):
    # None where nobody has set one.
    amount: int | None = None
    pending_amount: int | None = None
    pending_from_ms: int | None = None

    def at(self, now_ms: int) -> "Limit":
        is_due = self.pending_from_ms is not None and self.pending_from_ms <= now_ms
        return Limit(self.pending_amount) if is_due else self

    def changed(
        self, amount: int | None, now_ms: int, wait_ms: int, default: int | None = None
    ) -> "Limit":
        """`default` is what holds where no amount is set."""
        current = self.at(now_ms)
        if _height(or_default(amount, default)) <= _height(or_default(current.amount, default)):
            return Limit(amount)
        if current.pending_from_ms is not None and current.pending_amount == amount:
            return current
        return Limit(current.amount, amount, now_ms + wait_ms)


def or_default(amount: int | None, default: int | None) -> int | None:
    return default if amount is None else amount


def stricter(one: int | None, other: int | None) -> int | None:
    return min(one, other, key=_height)


def _height(amount: int | None) -> float:
    return math.inf if amount is None else amount
