"""How many notices are kept, and how old an event may be to make one."""

from typing import Final, NamedTuple

from pisti_platform.calendar import DAY_MS

# During an upgrade the inbox may start so long after the other services, and miss nothing.
HEAD_START_MS: Final = 3_600_000


class Bounds(NamedTuple):
    max_notices: int
    retention_days: int

    @property
    def places(self) -> int:
        """For minor notices, and as many for the others, so that no flood pushes those out."""
        return self.max_notices // 2

    def expired_before_ms(self, now_ms: int) -> int:
        return now_ms - self.retention_days * DAY_MS

    def history_before_ms(self, first_start_ms: int, now_ms: int) -> int:
        # The clock may have been set back since the first start.
        began_ms = min(first_start_ms, now_ms) - HEAD_START_MS
        return max(began_ms, self.expired_before_ms(now_ms))
