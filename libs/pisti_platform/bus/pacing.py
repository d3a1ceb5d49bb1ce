"""How often a batch may go. A batch costs a commit, however few events it has."""

from typing import Final

# The seconds between batches under load, by who waits for them.
# A player, who cannot go on without it: each step of forming a table.
PROMPT: Final = 0.2
# A player will look at the effect, such as a payout.
SOON: Final = 0.5
# Only staff look at it.
LATER: Final = 1.0

# So many batches go at once after a quiet spell. A small club never waits.
BURST: Final = 20
# The events in one batch.
_A_CROWD: Final = 50


class Pacer:
    def __init__(self, gap_seconds: float) -> None:
        self._gap_seconds = gap_seconds
        # When the batches so far would have been over, had each waited for its gap.
        self._even_at = 0.0

    def wait_seconds(self, now: float) -> float:
        return max(0, self._even_at - (BURST - 1) * self._gap_seconds - now)

    def note_batch(self, now: float, events: int = 1) -> None:
        """In a crowd, what can wait gives up its burst, and leaves the time to what cannot."""
        gaps = BURST if events >= _A_CROWD and self._gap_seconds > PROMPT else 1
        latest = now + BURST * self._gap_seconds
        self._even_at = min(max(self._even_at, now) + gaps * self._gap_seconds, latest)
