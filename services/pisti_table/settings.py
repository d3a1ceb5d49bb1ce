"""The operator's settings for tables."""

from pydantic import Field

from pisti_contracts.matchlog_pb2 import Timing
from pisti_matchlog.practice import DEFAULT_KEPT_DAYS
from pisti_platform.commit_settings import CommitSettings
from pisti_platform.settings import Seconds, Switch, to_ms
from pisti_table_link.seat_hold import SeatHoldSettings


class TableSettings(CommitSettings, SeatHoldSettings):
    pace: float = Field(1, ge=0, le=10)
    """Scales the pauses that are there for people: animations, a bot's thinking and the score
    sheet. 0 drops them."""
    seed_seconds: Seconds = 5
    """The time to pledge a seed, and again to reveal it."""
    turn_seconds: Seconds = 20
    """The time for a card. After it the computer plays one, at Medium."""
    time_bank_seconds: Seconds = 60
    """The most extra time that a player gets in a match."""
    time_bank_step_seconds: Seconds = 15
    """The extra time for a player who is touching their cards when the clock runs out."""
    practice_kept_days: int = Field(DEFAULT_KEPT_DAYS, ge=1, le=365)
    """How long an unfinished practice waits after its last card. Then it is void."""
    mark_bots: Switch = False
    """Show which seats of a public table are bots."""
    bot_easing: Switch = True
    """Let a bot that is far ahead play worse, in unstaked matches."""
    max_tables: int = Field(50_000, ge=0)
    """The most tables that one replica holds."""
    overload_seconds: Seconds = 0.25
    """A replica opens no new table once plays have waited this long for the disk, for 5 s on
    end."""

    def commit_gap(self, *, in_cluster: bool) -> float:
        """A commit costs more on PostgreSQL."""
        if self.commit_gap_seconds is not None:
            return self.commit_gap_seconds
        return 0.012 if in_cluster else 0.007

    def timing(self) -> Timing:
        return Timing(
            seed_ms=to_ms(self.seed_seconds),
            turn_ms=to_ms(self.turn_seconds),
            bank_ms=to_ms(self.time_bank_seconds),
            bank_step_ms=to_ms(self.time_bank_step_seconds),
            seat_hold_ms=to_ms(self.seat_hold_seconds),
            deal_ms=to_ms(1.2 * self.pace),
            play_ms=to_ms(0.4 * self.pace),
            capture_ms=to_ms(1.2 * self.pace),
            between_hands_ms=to_ms(7 * self.pace),
            bot_think_ms=to_ms(0.9 * self.pace),
            practice_kept_days=self.practice_kept_days,
        )
