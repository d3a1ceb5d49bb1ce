"""An account's standing, and which of its wishes a change to it withdraws."""

from typing import Final, NamedTuple

# Takes the place of a seat's session once that has ended. The seat stays, but its ticket is spent.
ENDED_SESSION: Final = "ended"


class Standing(NamedTuple):
    is_deleted: bool = False
    is_banned: bool = False
    # When the last ban began, when the last break or exclusion ends, and when VIP does. Else 0.
    banned_at_ms: int = 0
    away_until_ms: int = 0
    vip_until_ms: int = 0

    @property
    def may_play(self) -> bool:
        return not (self.is_deleted or self.is_banned)

    def bars_rematch(self, formed_at_ms: int, *, in_lounge: bool) -> bool:
        """Counted from the match's forming, so it holds whichever event is heard first."""
        was_away = in_lounge and self.away_until_ms > formed_at_ms
        return self.is_deleted or self.banned_at_ms >= formed_at_ms or was_away

    def lost_vip_between(self, since_ms: int, now_ms: int) -> bool:
        return since_ms <= self.vip_until_ms <= now_ms


class Wish(NamedTuple):
    """Who asked for a ticket, a place or a rematch, and when."""

    # None where the caller did not name it.
    session_id: str | None
    at_ms: int

    def came_before(self, at_ms: int) -> bool:
        """Events of the first release have no time, and may be years old."""
        return at_ms > 0 and self.at_ms <= at_ms

    def ends_with(self, session_id: str, ended_at_ms: int) -> bool:
        return self.session_id == session_id if self.session_id else self.came_before(ended_at_ms)
