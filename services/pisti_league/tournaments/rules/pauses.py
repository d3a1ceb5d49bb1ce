"""How knock-outs wait for maintenance to end."""

from typing import Final, NamedTuple

_MINUTE_MS: Final = 60_000
# Players get so long to come back when it is over.
RETURN_MS: Final = 5 * _MINUTE_MS
_POSTPONEMENT_MS: Final = 15 * _MINUTE_MS
# After this they will have gone, and would forfeit if they were called.
_LONGEST_MS: Final = 180 * _MINUTE_MS


class Maintenance(NamedTuple):
    # Since when it has been on, or off.
    since_ms: int = 0
    is_on: bool = False

    def is_too_long(self, now_ms: int) -> bool:
        return self.is_on and now_ms - self.since_ms > _LONGEST_MS

    def later_start_ms(self, now_ms: int) -> int | None:
        """For a knock-out that is due to be drawn. None if it can be."""
        if self.is_on:
            return (now_ms + _POSTPONEMENT_MS) // _MINUTE_MS * _MINUTE_MS
        back_at_ms = -(-(self.since_ms + RETURN_MS) // _MINUTE_MS) * _MINUTE_MS
        return back_at_ms if self.since_ms <= now_ms < self.since_ms + RETURN_MS else None
