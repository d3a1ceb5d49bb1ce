"""Notices when plays queue for the disk, so that new tables can be refused for those in play."""

from typing import Final

# A burst passes. A queue that stands for this long will not.
_STANDING_MS: Final = 5000


class Load:
    def __init__(self, most_wait_ms: int) -> None:
        self._most_wait_ms = most_wait_ms
        self._slow_since_ms: int | None = None
        self.is_too_high = False

    def note_commit(self, tables: int, waited_ms: int, now_ms: int) -> None:
        """A table that waits alone has a slow disk, which refusing others would not help."""
        if tables == 1 or waited_ms <= self._most_wait_ms:
            self._slow_since_ms = None
        elif self._slow_since_ms is None:
            self._slow_since_ms = now_ms
        since_ms = self._slow_since_ms
        self.is_too_high = since_ms is not None and now_ms - since_ms >= _STANDING_MS
